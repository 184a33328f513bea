//! Errors, warnings, notes and hints.

use presume_parser::{Diagnostic, Severity};

use super::{Channel, Page, Role, excerpt};

impl Page<'_> {
    pub fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.diagnostic_with(diagnostic, |_| {});
    }

    /// Writes a diagnostic, with whatever `explain` adds between its detail and its hints.
    pub fn diagnostic_with(&mut self, diagnostic: &Diagnostic, explain: impl FnOnce(&mut Self)) {
        let diagnostic = &*self.discreet(diagnostic);
        match diagnostic.severity {
            Severity::Error => self.located(diagnostic, (Role::Error, "error: ")),
            Severity::Warning => self.located(diagnostic, (Role::Warning, "warning: ")),
            Severity::Note => self.note(&diagnostic.summary),
            Severity::Hint => self.hint(&diagnostic.summary),
        }
        if !diagnostic.detail.is_empty() {
            self.paragraph(Channel::Messages, (Role::Plain, "  "), Role::Plain, diagnostic.detail.trim_end());
        }
        explain(self);
        diagnostic.hints.iter().for_each(|hint| self.hint(hint));
    }

    /// Writes several diagnostics, with blank lines between those that take more than a line.
    pub fn diagnostics(&mut self, diagnostics: &[Diagnostic]) {
        let (shown, others) = self.fold(diagnostics);
        for (at, diagnostic) in shown.iter().enumerate() {
            if at > 0 && matches!(shown[at - 1].severity, Severity::Error | Severity::Warning) {
                self.messages().plain("\n");
            }
            self.diagnostic(diagnostic);
        }
        if others > 0 {
            self.messages().line(Role::Comment, format_args!("… and {others} more"));
        }
    }

    fn located(&mut self, diagnostic: &Diagnostic, label: (Role, &str)) {
        self.paragraph(Channel::Messages, label, Role::Heading, &diagnostic.summary);
        let Some(span) = diagnostic.span else { return };
        if let Some(place) = self.place(span) {
            self.messages().put(Role::Comment, "  at ").line(Role::Code, place.replace('\n', "\\n"));
        }
        let lines = excerpt::underlined(self, span, diagnostic.label.as_deref(), label.0);
        self.messages().append(&lines);
    }
}
