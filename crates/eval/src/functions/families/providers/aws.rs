//! The functions of the AWS provider.

use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Type, Value};

const ARN_PARTS: [&str; 5] = ["partition", "service", "region", "account_id", "resource"];
const UNREFINED: &str = "An unknown argument gives an unknown string that may be null and has no prefix.";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new(
        "provider::aws::arn_build",
        &[
            Parameter::string("partition"),
            Parameter::string("service"),
            Parameter::string("region"),
            Parameter::string("account_id"),
            Parameter::string("resource"),
        ],
        Shape::String,
        |call| Ok(build_arn(std::array::from_fn(|position| call.str(position)))),
    )
    .doc("Joins the five parts of an ARN, without checking them.")
    .unknowns(UNREFINED)
    .examples(&[r#"provider::aws::arn_build("aws", "iam", "", "111122223333", "role/app")"#]),
    Function::new("provider::aws::arn_parse", &[Parameter::string("arn")], Shape::Any, arn_parse)
        .typed_by(|_| Ok(Type::object(ARN_PARTS.map(|name| (name.into(), Type::String)).into())))
        .doc("Splits an ARN into an object with `partition`, `service`, `region`, `account_id` and `resource`.")
        .unknowns("An unknown ARN gives an unknown object, whatever its prefix; only the attribute names are known.")
        .examples(&[r#"provider::aws::arn_parse("arn:aws:iam::111122223333:role/app")"#]),
    Function::new("provider::aws::trim_iam_role_path", &[Parameter::string("arn")], Shape::String, trim_iam_role_path)
        .doc("Removes the path from the ARN of an IAM role.")
        .unknowns(UNREFINED)
        .examples(&[r#"provider::aws::trim_iam_role_path("arn:aws:iam::111122223333:role/team/app")"#]),
    Function::new(
        "provider::aws::user_agent",
        &[Parameter::string("product_name"), Parameter::string("product_version"), Parameter::string("comment")],
        Shape::String,
        user_agent,
    )
    .doc("Writes a product for a User-Agent header. An empty version or comment is left out.")
    .unknowns(UNREFINED)
    .examples(&[r#"provider::aws::user_agent("deploy", "1.2", "nightly")"#]),
];

fn build_arn(parts: [&str; 5]) -> Value {
    Value::string(format!("arn:{}", parts.join(":")))
}

fn split_arn(arn: &str) -> Result<[&str; 5], Failure> {
    let parts: Vec<&str> = arn.strip_prefix("arn:").unwrap_or_default().splitn(5, ':').collect();
    parts
        .try_into()
        .map_err(|_| Failure::argument(0, "it must have the form arn:PARTITION:SERVICE:REGION:ACCOUNT:RESOURCE"))
}

fn arn_parse(call: &Call) -> Outcome {
    let parts = ARN_PARTS.into_iter().zip(split_arn(call.str(0))?);
    Ok(Value::object(parts.map(|(name, part)| (name.into(), Value::string(part))).collect()))
}

fn trim_iam_role_path(call: &Call) -> Outcome {
    match split_arn(call.str(0))? {
        [partition, "iam", "", account, resource] if resource.starts_with("role/") => {
            let name = resource.rsplit('/').next().unwrap_or_default();
            Ok(build_arn([partition, "iam", "", account, &format!("role/{name}")]))
        }
        _ => Err(Failure::argument(0, "it must be the ARN of a role: arn:PARTITION:iam::ACCOUNT:role/NAME")),
    }
}

fn user_agent(call: &Call) -> Outcome {
    let (name, version, comment) = (call.str(0), call.str(1), call.str(2));
    if name.is_empty() {
        return Err(Failure::argument(0, "it must not be empty"));
    }
    let version = if version.is_empty() { String::new() } else { format!("/{version}") };
    let comment = if comment.is_empty() { String::new() } else { format!(" ({comment})") };
    Ok(Value::string(format!("{name}{version}{comment}")))
}
