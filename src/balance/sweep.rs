//! `--sweep NAME=A..B:STEP` and `--sweep NAME`, and the settings that they stand for.

use std::fmt;

use crate::base::diagnostic::wording::{counted, quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};
use crate::lang::syntax::parse_setting;

const MAX_SETTINGS: u64 = 2500;
const FORM: &str = "write it like `speed=1..5`, or with a step, like `Jab.damage=20..60:5`; \
                    for a param of a kind, write only its name";

/// The sweeps of one command: none, one or two.
pub(crate) struct Sweeps(pub(super) Vec<Sweep>);

pub(super) struct Sweep {
    /// What is swept: a param, a member's field, or a row's argument such as `Jab.damage`.
    pub name: String,
    pub written: Span,
    /// Whether it has no range, and so goes through a kind. Its values are then empty until the rules are read.
    pub is_over_members: bool,
    /// The values to play: a range in its direction and with both its ends, or members in declared order.
    pub values: Vec<SweptValue>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum SweptValue {
    Number(i64),
    Member(String),
}

/// A value for each sweep.
pub(super) type Setting = Vec<SweptValue>;

/// Whether two settings differ in nothing but members.
pub(super) fn have_same_numbers(one: &[SweptValue], other: &[SweptValue]) -> bool {
    one.iter().zip(other).all(|(one, other)| one.number() == other.number())
}

impl Sweeps {
    pub fn read(arguments: &[String]) -> Result<Sweeps, Diagnostic> {
        let mut sweeps: Vec<Sweep> = Vec::new();
        for argument in arguments {
            let sweep = Sweep::read(&Source::new("--sweep", argument).whole())?;
            if sweeps.iter().any(|earlier| earlier.name == sweep.name) {
                return Err(bad(format!("{} is swept twice", quoted(&sweep.name)), &sweep.written, "again")
                    .with_help("give it one range that covers both"));
            }
            if sweeps.len() == 2 {
                return Err(bad("at most two things can be swept at once", &sweep.written, "the third")
                    .with_help("hold this one still with `--set`"));
            }
            sweeps.push(sweep);
        }
        let sweeps = Sweeps(sweeps);
        sweeps.check_size()?;
        Ok(sweeps)
    }

    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        let settings = self.0.iter().map(|sweep| sweep.values.len() as u128).product();
        self.0.last().map_or(Ok(()), |last| check_count(settings, &last.written, last.is_over_members))
    }

    /// Whether there are two sweeps, and both go through kinds.
    pub(super) fn are_matchups(&self) -> bool {
        self.0.len() == 2 && self.0.iter().all(|sweep| sweep.is_over_members)
    }

    /// Whether a `NAME=VALUE` is overruled by a sweep of the same name.
    pub fn overrule(&self, assignment: &str) -> bool {
        name_in(assignment).is_some_and(|name| self.0.iter().any(|sweep| sweep.name == name))
    }

    /// Every combination of values, with the last sweep changing fastest. No sweep gives one empty setting.
    pub(super) fn settings(&self) -> Vec<Setting> {
        let mut settings = vec![Setting::new()];
        for sweep in &self.0 {
            let extend = |start: Setting| {
                sweep.values.iter().map(move |value| start.iter().chain([value]).cloned().collect())
            };
            settings = settings.into_iter().flat_map(extend).collect();
        }
        settings
    }

    /// Each value as `--set` takes it.
    pub(super) fn assignments(&self, setting: &[SweptValue]) -> Vec<String> {
        self.0.iter().zip(setting).map(|(sweep, value)| format!("{}={value}", sweep.name)).collect()
    }

    /// A setting as text, as in "speed=2 Jab.damage=40".
    pub(super) fn describe(&self, setting: &[SweptValue]) -> String {
        self.assignments(setting).join(" ")
    }
}

impl Sweep {
    fn read(written: &Span) -> Result<Sweep, Diagnostic> {
        let lacks =
            |what: &str| bad(format!("this sweep has no {what}"), written, "not understood").with_help(FORM);
        let (target, range) =
            split(written, "=").map_or((written.clone(), None), |(target, range)| (target, Some(range)));
        let name = name_in(&format!("{}=0", target.text()))
            .ok_or_else(|| lacks("name of a param, or of a row's argument"))?;
        let Some(range) = range else {
            return Ok(Sweep { name, written: written.clone(), is_over_members: true, values: Vec::new() });
        };
        let (first, rest) = split(&range, "..").ok_or_else(|| lacks("range"))?;
        let (last, step) = split(&rest, ":").map_or((rest, None), |(last, step)| (last, Some(step)));
        let (first, last) = (i128::from(number(&first)?), i128::from(number(&last)?));
        let stride = step.map_or(Ok(1), |step| stride(&step, first < last))?;

        let strides = first.abs_diff(last).div_ceil(stride.unsigned_abs());
        check_count(strides + 1, &range, false)?;
        let before_last = (0..strides as i128).map(|index| first + index * stride * (last - first).signum());
        let values = before_last.chain([last]).map(|value| SweptValue::Number(value as i64)).collect();
        Ok(Sweep { name, written: written.clone(), is_over_members: false, values })
    }

    /// Moves an error about a swept value here from the `--set` that the user never wrote.
    pub fn blamed_for(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let help = diagnostic.help().filter(|_| diagnostic.code() != Code::TypeMismatch).unwrap_or(
            "only numbers can be swept over a range; leave it out for a param of a kind, \
             and try other values one by one with `--set`",
        );
        Diagnostic::new(diagnostic.code(), diagnostic.message())
            .label(&self.written, "cannot be swept")
            .with_help(help)
    }

    /// Its values as text, for the headings of rows or columns.
    pub fn labels(&self) -> Vec<String> {
        self.values.iter().map(SweptValue::to_string).collect()
    }
}

impl SweptValue {
    pub fn number(&self) -> Option<i64> {
        if let SweptValue::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for SweptValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SweptValue::Number(number) => number.fmt(formatter),
            SweptValue::Member(name) => name.fmt(formatter),
        }
    }
}

fn name_in(assignment: &str) -> Option<String> {
    let setting = parse_setting(&Source::new("--set", assignment)).ok()?;
    Some(match &setting.argument {
        Some(argument) => format!("{}.{}", setting.name.text(), argument.text()),
        None => setting.name.text().to_owned(),
    })
}

/// The size of a step. A range that goes down may have its step with or without a minus.
fn stride(step: &Span, goes_up: bool) -> Result<i128, Diagnostic> {
    match number(step)? {
        0 => Err(bad("a sweep's step cannot be 0", step, "never gets anywhere").with_help("write 1 or more")),
        ..0 if goes_up => Err(bad("this step goes down, but the range goes up", step, "below 0")
            .with_help("leave out the minus, or swap the ends")),
        step => Ok(i128::from(step).abs()),
    }
}

fn number(digits: &Span) -> Result<i64, Diagnostic> {
    digits.text().trim().replace('_', "").parse().map_err(|_| {
        let message = match digits.text().trim() {
            "" => "a number is missing from this sweep".to_owned(),
            text => format!("{} is not a whole number that the rules can hold", quoted(text)),
        };
        bad(message, digits, "a whole number belongs here").with_help(FORM)
    })
}

fn check_count(settings: u128, place: &Span, is_over_members: bool) -> Result<(), Diagnostic> {
    if settings <= MAX_SETTINGS.into() {
        return Ok(());
    }
    let message =
        format!("this makes {}, and the limit is {}", counted(settings, "setting"), thousands(MAX_SETTINGS));
    let help = match is_over_members {
        true => "hold one of the two still with `--set`",
        false => "take larger steps, as in `0..1000:50`, then sweep the best part more finely",
    };
    Err(bad(message, place, "too many values").with_help(help))
}

fn split(span: &Span, mark: &str) -> Option<(Span, Span)> {
    let at = span.text().find(mark)?;
    Some((span.part(0..at), span.part(at + mark.len()..span.text().len())))
}

fn bad(message: impl Into<String>, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadValue, message).label(span, label)
}
