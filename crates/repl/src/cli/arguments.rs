//! The subcommands and flags.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgMatches, Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
use presume_eval::workspace::{Options, VariableSource};

use super::{dashes, habits};
use crate::render::View;
use crate::session::{Format, Settings};

const EXAMPLES: &str = "\
Flags take one dash or two, before or after the command. Those of `tofu console`
are accepted.

Examples:
  presume                        open the console on this folder's module
  presume check -var env=prod    predict the plan and explain its errors
  presume learn                  take the lessons
  presume eval 'assumenotnull(unknown(string)) != null'
  echo 'local.subnets' | presume --plain

Exit status: 0 fine, 1 an error in the input, 2 wrong usage.";

/// A console for the OpenTofu language that shows what a plan knows about each
/// value. Without a command it opens the console, or runs piped input up to the
/// first error.
#[derive(Debug, Parser)]
#[command(name = "presume", version, after_help = EXAMPLES, args_override_self = true, verbatim_doc_comment)]
pub struct Arguments {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Open the console
    #[command(hide = true)]
    Console,
    /// Run each argument as one console input, all in one scope
    Eval {
        /// An expression, an assignment, blocks or a :command
        #[arg(required = true, value_name = "INPUT")]
        inputs: Vec<String>,
    },
    /// Predict the plan: errors, conditions, instances and outputs
    Check {
        /// The root module's folder
        #[arg(default_value = ".", value_name = "DIR", value_hint = ValueHint::DirPath)]
        module: PathBuf,
    },
    /// Show how much of each variable must be known during plan
    Inputs {
        /// The module's folder
        #[arg(default_value = ".", value_name = "DIR", value_hint = ValueHint::DirPath)]
        module: PathBuf,
    },
    /// List the lessons, or take one
    Learn {
        /// A lesson's number or name, or a file of your own
        #[arg(value_hint = ValueHint::FilePath)]
        lesson: Option<String>,
        /// Check that each exercise starts unsolved and its solution passes
        #[arg(long, requires = "lesson")]
        verify: bool,
    },
    /// Print a script that completes presume's arguments in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Debug, Args)]
pub struct Flags {
    /// Set an input variable
    #[arg(long, global = true, value_name = "NAME=VALUE")]
    var: Vec<String>,
    /// Set input variables from a file
    #[arg(long, global = true, value_name = "FILE")]
    var_file: Vec<PathBuf>,
    /// Read this state instead of the workspace's own
    #[arg(long, global = true, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Read the output of `tofu providers schema -json`
    #[arg(long, global = true, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// Read the output of `tofu show -json PLAN`
    #[arg(long, global = true, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// Work in this folder
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath)]
    chdir: Option<PathBuf>,
    /// With =false, a variable without a value is an error
    #[arg(long, global = true, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    input: Option<bool>,
    /// Print values only, exactly as `tofu console` does
    #[arg(long, global = true, conflicts_with = "json")]
    plain: bool,
    /// Print one line of JSON for each input
    #[arg(long, global = true)]
    json: bool,
    /// Show sensitive and ephemeral values
    #[arg(long, global = true)]
    show_sensitive: bool,
    /// Print no colours; NO_COLOR does the same
    #[arg(long, global = true)]
    pub no_color: bool,
    #[arg(long, global = true, hide = true)]
    pub json_into: Option<PathBuf>,
    #[arg(long, global = true, hide = true, alias = "deprecation")]
    lock_timeout: Option<String>,
    /// The switches of `tofu console` that have nothing to act on here.
    #[arg(long, global = true, hide = true)]
    #[arg(aliases = ["compact-warnings", "consolidate-warnings", "consolidate-errors", "concise"])]
    lock: bool,
    /// `var` and `var_file` in the order given.
    #[arg(skip)]
    variables: Vec<VariableSource>,
}

impl Arguments {
    /// Reads the words after the program's name.
    pub fn read(typed: Vec<OsString>) -> Result<Arguments, clap::Error> {
        let command = Arguments::command();
        let words = dashes::normalise(&command, typed.clone());
        let colour = super::streams::allows_colour() && !words.iter().any(|word| word == "--no-color");
        let command = command.color(if colour { ColorChoice::Auto } else { ColorChoice::Never });
        let matches = command.try_get_matches_from([OsString::from("presume")].into_iter().chain(words));
        let matches = matches.map_err(|error| habits::with_tip(error, &typed))?;
        let mut arguments = Arguments::from_arg_matches(&matches)?;
        arguments.flags.order_variables(&matches);
        Ok(arguments)
    }
}

impl Flags {
    fn order_variables(&mut self, matches: &ArgMatches) {
        let positions = |id| matches.indices_of(id).into_iter().flatten();
        let assignments = positions("var").zip(self.var.drain(..).map(VariableSource::Assignment));
        let files = positions("var_file").zip(self.var_file.drain(..).map(VariableSource::File));
        let mut all: Vec<_> = assignments.chain(files).collect();
        all.sort_by_key(|&(position, _)| position);
        self.variables = all.into_iter().map(|(_, source)| source).collect();
    }

    /// The settings for a session, given the view that suits where its output goes.
    pub fn settings(&self, view: View) -> Settings {
        let options = Options {
            variables: self.variables.clone(),
            state: self.state.clone(),
            schema: self.schema.clone(),
            plan: self.plan.clone(),
            require_variables: self.input == Some(false),
        };
        let format = match (self.json, self.plain) {
            (true, _) => Format::Json,
            (_, true) => Format::Plain,
            _ => Format::Text,
        };
        let view = View { reveal: self.show_sensitive, ..view };
        Settings { folder: self.chdir.clone().unwrap_or_default(), options, format, view, ..Settings::default() }
    }
}
