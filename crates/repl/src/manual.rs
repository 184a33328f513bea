//! The pages of the manual, which are part of the program.

pub struct Topic {
    /// The file's name in `docs`, without `.md`.
    pub name: &'static str,
    pub markdown: &'static str,
}

pub static TOPICS: &[Topic] = &[
    Topic { name: "console", markdown: include_str!("../docs/console.md") },
    Topic { name: "unknowns", markdown: include_str!("../docs/unknowns.md") },
    Topic { name: "inputs", markdown: include_str!("../docs/inputs.md") },
    Topic { name: "lessons", markdown: include_str!("../docs/lessons.md") },
    Topic { name: "debugging", markdown: include_str!("../docs/debugging.md") },
    Topic { name: "json", markdown: include_str!("../docs/json.md") },
    Topic { name: "functions", markdown: include_str!("../docs/functions.md") },
    Topic { name: "limits", markdown: include_str!("../docs/limits.md") },
    Topic { name: "speed", markdown: include_str!("../docs/speed.md") },
    Topic { name: "code", markdown: include_str!("../docs/code.md") },
];

impl Topic {
    /// The heading on the first line.
    pub fn title(&self) -> &'static str {
        self.markdown.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
    }
}
