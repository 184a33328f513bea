//! Functions on IP address prefixes in CIDR notation.

mod prefix;

use dashu_int::IBig;

use self::prefix::{Prefix, parse_address};
use crate::functions::{Call, Failure, Function, Outcome, Parameter, Shape};
use crate::value::{Type, Value};

const PREFIX: Parameter = Parameter::string("prefix");
const NEW_BITS: Parameter = Parameter::number("newbits");

const NOT_NULL: &str = "An unknown argument gives an unknown that is not null.";
const TOO_MANY_BITS: &str = "it would make the prefix longer than the address";

pub(crate) const FUNCTIONS: &[Function] = &[
    Function::new("cidrcontains", &[PREFIX, Parameter::string("address_or_prefix")], Shape::Bool, contains)
        .doc("Whether a prefix holds an address, or all of another prefix. Mixing IPv4 and IPv6 is an error.")
        .unknowns("An unknown argument gives an unknown that may be null.")
        .examples(&[r#"cidrcontains("10.0.0.0/8", "10.4.0.0/16")"#, r#"cidrcontains("10.0.0.0/8", "192.168.0.1")"#]),
    Function::new("cidrhost", &[PREFIX, Parameter::number("hostnum")], Shape::String, host)
        .never_null()
        .doc("The address with a given number in a prefix. A negative number counts back from the end.")
        .unknowns(NOT_NULL)
        .examples(&[r#"cidrhost("10.20.30.0/24", 7)"#, r#"cidrhost("fd00::/112", -1)"#]),
    Function::new("cidrnetmask", &[PREFIX], Shape::String, netmask)
        .never_null()
        .doc("The subnet mask of an IPv4 prefix, in dotted form.")
        .unknowns(NOT_NULL)
        .examples(&[r#"cidrnetmask("172.16.0.0/12")"#]),
    Function::new("cidrsubnet", &[PREFIX, NEW_BITS, Parameter::number("netnum")], Shape::String, subnet)
        .never_null()
        .doc("Lengthens a prefix by some bits, and fills them with the number of a subnet.")
        .unknowns(NOT_NULL)
        .examples(&[r#"cidrsubnet("10.0.0.0/16", 8, 42)"#, r#"cidrsubnet("2001:db8::/56", 8, 255)"#]),
    Function::new("cidrsubnets", &[PREFIX], Shape::List(&Shape::String), subnets)
        .variadic(NEW_BITS)
        .never_null()
        .doc("Lays out subnets one after another in a prefix, each longer than it by the given number of bits.")
        .unknowns("An unknown argument gives an unknown list that is not null. Its length is unknown too.")
        .examples(&[r#"cidrsubnets("10.8.0.0/16", 4, 8, 2)"#, "length(cidrsubnets(unknown(string), 4, 4))"]),
];

fn prefix(call: &Call) -> Result<Prefix, Failure> {
    Prefix::parse(call.str(0))
        .ok_or_else(|| Failure::argument(0, "it must be a prefix in CIDR notation, like \"10.0.0.0/16\""))
}

fn whole_number(call: &Call, position: usize) -> Result<IBig, Failure> {
    call.number(position).to_integer().ok_or_else(|| Failure::argument(position, "it must be a whole number"))
}

fn contains(call: &Call) -> Outcome {
    let outer = prefix(call)?;
    let ends = (parse_address(call.str(1)).map(|address| [address; 2]))
        .or_else(|| Prefix::parse(call.str(1)).map(Prefix::ends))
        .ok_or_else(|| Failure::argument(1, "it must be an IP address, or a prefix in CIDR notation"))?;
    if ends[0].to_canonical().is_ipv4() != outer.is_ipv4() {
        return Err(Failure::call("one argument is IPv4 and the other IPv6"));
    }
    Ok(ends.into_iter().all(|end| outer.contains(end)).into())
}

fn host(call: &Call) -> Outcome {
    let address = prefix(call)?.host(whole_number(call, 1)?);
    Ok(Value::string(
        address.ok_or_else(|| Failure::argument(1, "the prefix has too few addresses for it"))?.to_string(),
    ))
}

fn netmask(call: &Call) -> Outcome {
    let prefix = prefix(call)?;
    if !prefix.is_ipv4() {
        return Err(Failure::argument(0, "only an IPv4 prefix has a subnet mask"));
    }
    Ok(Value::string(prefix.netmask().to_string()))
}

fn subnet(call: &Call) -> Outcome {
    let (parent, new_bits, number) = (prefix(call)?, call.integer(1)?, whole_number(call, 2)?);
    if new_bits > parent.spare_bits().into() {
        return Err(Failure::argument(1, TOO_MANY_BITS));
    }
    let subnet =
        parent.subnet(new_bits, &number).ok_or_else(|| Failure::argument(2, "it does not fit in the new bits"))?;
    Ok(Value::string(subnet.to_string()))
}

fn subnets(call: &Call) -> Outcome {
    let parent = prefix(call)?;
    let (mut subnets, mut previous) = (Vec::new(), None);
    for position in 1..call.arguments.len() {
        let new_bits = match call.integer(position)? {
            ..1 => return Err(Failure::argument(position, "it must be at least 1")),
            new_bits if new_bits > parent.spare_bits().into() => {
                return Err(Failure::argument(position, TOO_MANY_BITS));
            }
            new_bits => new_bits as u8,
        };
        let next = (parent.next_subnet(previous, new_bits))
            .ok_or_else(|| Failure::argument(position, "the prefix has no room left for a subnet of this size"))?;
        subnets.push(Value::string(next.to_string()));
        previous = Some(next);
    }
    Ok(Value::list(Type::String, subnets))
}
