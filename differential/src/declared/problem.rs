//! A problem that is declared in Rust: one value, and its checked constructor.

use std::borrow::Cow;
use std::time::Duration;

use arbitrary::Unstructured;

use super::method::Method;
use super::shape::Shape;
use crate::case::{Case, Origin};
use crate::error::Failure;
use crate::feature::Feature;
use crate::files::tidy;
use crate::guard::caught;
use crate::mistake::Mistake;
use crate::output::first_difference;
use crate::problem::Sides;
use crate::shrinker::Shrinker;

type Generate = fn(&mut Unstructured<'_>, u32) -> String;
type Reprint = fn(&str) -> Result<String, Failure>;
type Validate = fn(&str) -> Result<(), Failure>;

/// A problem: its limits, and plain functions over its text.
#[derive(Debug)]
pub struct Problem {
    /// As the command line spells it.
    pub name: &'static str,
    /// Other names for it, such as its number on an online judge.
    pub aliases: &'static [&'static str],
    /// The statement's time limit.
    pub time_limit: Duration,
    /// The statement's memory limit, in MiB.
    pub memory_limit: u64,
    /// The fast methods. The first is the default.
    pub solvers: &'static [Method],
    /// The plain methods, most literal first. The last should be able to afford any input.
    pub references: &'static [Method],
    /// Named inputs that expose particular mistakes.
    pub shapes: &'static [Shape],
    /// The mistakes that people usually make.
    pub mistakes: &'static [Mistake],
    /// The numbers by which a failure can be described.
    pub features: &'static [Feature],
    /// The program that printed commands start with.
    pub command: &'static str,
    /// The rules in Markdown, under a first line of `# Title`.
    pub statement: Option<&'static str>,
    /// A correct program that stands alone.
    pub solution: Option<SourceFile>,
    /// A program that stands alone, and exits with 42 if its input is legal and exactly spelled.
    pub strict_validator: Option<SourceFile>,
    /// Names that people may mistake for this problem's, each with how that problem differs.
    pub lookalikes: &'static [(&'static str, &'static str)],
    /// Why an input may have no finite answer.
    pub unbounded_cause: Option<&'static str>,
    /// A letter of the problem, and the digit that people take it for.
    pub confusable: Option<(char, char)>,
    /// The sizes of its inputs.
    pub sides: Sides,
    pub(super) generate: Generate,
    pub(super) generate_large: Option<Generate>,
    examples: fn() -> Vec<Example>,
    reprint: Option<Reprint>,
    pub(super) validate: Option<Validate>,
    pub(super) edit: Option<fn(&str, &mut Shrinker<'_>)>,
    checker: Option<fn(&str, &str, &str) -> bool>,
    pub(crate) invariant: fn(&str),
    pub(super) cost: fn(&str) -> usize,
}

/// A case that is built into a problem.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What it shows.
    pub name: &'static str,
    /// The input.
    pub input: &'static str,
    /// The right output.
    pub output: &'static str,
}

/// A program's text, to be written into an exported package.
#[derive(Clone, Copy, Debug)]
pub struct SourceFile {
    /// Its name, whose extension tells the language.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

impl Problem {
    /// A problem with sides from 1 to 30, one second and 256 MiB. The `with_` methods add the rest.
    ///
    /// `generate` must make a legal input from any bytes, with no side over the number given. A
    /// side is any measure of size, such as the length of an array. The functions in `draw` help.
    ///
    /// # Panics
    ///
    /// If a name is not made of `a-z`, `0-9` and `-`, if there is no solver or no reference, or if
    /// two methods have one name. In a `static` that is an error at compile time.
    pub const fn new(
        name: &'static str,
        solvers: &'static [Method],
        references: &'static [Method],
        generate: fn(&mut Unstructured<'_>, u32) -> String,
    ) -> Self {
        assert_word(name);
        assert!(!solvers.is_empty(), "a problem needs a solver");
        assert!(!references.is_empty(), "a problem needs a reference");
        assert_names!(solvers, solvers);
        assert_names!(references, references);
        assert_names!(solvers, references, across);
        Self {
            name,
            aliases: &[],
            time_limit: Duration::from_secs(1),
            memory_limit: 256,
            solvers,
            references,
            shapes: &[],
            mistakes: &[],
            features: &[],
            command: name,
            statement: None,
            solution: None,
            strict_validator: None,
            lookalikes: &[],
            unbounded_cause: None,
            confusable: None,
            sides: Sides {
                least: 1,
                medium: 30,
                full: 30,
                past_contest: 30,
                most: 30,
                large_cases: 12,
            },
            generate,
            generate_large: None,
            examples: Vec::new,
            reprint: None,
            validate: None,
            edit: None,
            checker: None,
            invariant: |_| {},
            cost: str::len,
        }
    }

    /// Sets the statement's least and greatest side. Random cases stay within 30.
    ///
    /// # Panics
    ///
    /// If the range is empty or starts at 0.
    #[must_use]
    pub const fn with_sides(self, least: u32, full: u32) -> Self {
        assert!(0 < least && least <= full, "the sides must be a range that starts above 0");
        let medium = if full < 30 {
            full
        } else if least > 30 {
            least
        } else {
            30
        };
        Self {
            sides: Sides { least, medium, full, past_contest: full, most: full, ..self.sides },
            ..self
        }
    }

    /// Sets the longest side of a random case, of a large case in `check` and the fuzzers, and of
    /// any input. Call it after [`with_sides`](Self::with_sides).
    ///
    /// # Panics
    ///
    /// Unless `least <= medium <= full <= stress <= max`.
    #[must_use]
    pub const fn with_test_sides(self, medium: u32, stress: u32, max: u32) -> Self {
        let Sides { least, full, .. } = self.sides;
        let in_order = least <= medium && medium <= full && full <= stress && stress <= max;
        assert!(in_order, "the sides are out of order");
        Self { sides: Sides { medium, past_contest: stress, most: max, ..self.sides }, ..self }
    }

    /// Sets the statement's limits on time and on MiB of memory.
    ///
    /// # Panics
    ///
    /// If either is zero.
    #[must_use]
    pub const fn with_limits(self, time_limit: Duration, memory_limit: u64) -> Self {
        assert!(!time_limit.is_zero() && memory_limit > 0, "a limit cannot be zero");
        Self { time_limit, memory_limit, ..self }
    }

    /// Sets [`shapes`](Self::shapes).
    ///
    /// # Panics
    ///
    /// If a name is repeated or is not a word.
    #[must_use]
    pub const fn with_shapes(self, shapes: &'static [Shape]) -> Self {
        assert_names!(shapes, shapes);
        Self { shapes, ..self }
    }

    /// Sets [`mistakes`](Self::mistakes).
    ///
    /// # Panics
    ///
    /// If a name is repeated or is not a word.
    #[must_use]
    pub const fn with_mistakes(self, mistakes: &'static [Mistake]) -> Self {
        assert_names!(mistakes, mistakes);
        Self { mistakes, ..self }
    }

    /// Sets a generator that makes an input of the given side from a few bytes of structure, and
    /// how many of those a default run tries. Without one, large cases come from the usual one.
    #[must_use]
    pub const fn with_large_cases(
        self,
        generate: fn(&mut Unstructured<'_>, u32) -> String,
        count: u64,
    ) -> Self {
        Self {
            generate_large: Some(generate),
            sides: Sides { large_cases: count, ..self.sides },
            ..self
        }
    }

    /// Sets the test of the statement's limits and guarantees. With one, counterexamples also
    /// shrink by edits to their text. Without, an input is legal if the default solver takes it.
    #[must_use]
    pub const fn with_validator(self, validate: fn(&str) -> Result<(), Failure>) -> Self {
        Self { validate: Some(validate), ..self }
    }

    /// Sets the function that spells an input as the judge would. The default tidies blanks.
    #[must_use]
    pub const fn with_printer(self, reprint: fn(&str) -> Result<String, Failure>) -> Self {
        Self { reprint: Some(reprint), ..self }
    }

    /// For a problem with several right answers. `check` gets an input, a right output and another
    /// output, and says whether that is right too. It may panic on one that is malformed.
    #[must_use]
    pub const fn with_checker(self, check: fn(&str, &str, &str) -> bool) -> Self {
        Self { checker: Some(check), ..self }
    }

    /// Replaces the generic edits by a function that offers simpler versions of an input.
    #[must_use]
    pub const fn with_edits(self, edit: fn(&str, &mut Shrinker<'_>)) -> Self {
        Self { edit: Some(edit), ..self }
    }

    /// Sets assertions that the fuzz targets make on each legal input, beyond comparing answers.
    #[must_use]
    pub const fn with_invariant(self, invariant: fn(&str)) -> Self {
        Self { invariant, ..self }
    }

    /// Sets the stored cases that every run starts with. The first is an exported package's sample.
    #[must_use]
    pub const fn with_examples(self, examples: fn() -> Vec<Example>) -> Self {
        Self { examples, ..self }
    }

    /// Sets the work of running an input, in bytes of an ordinary one, for a problem on which a
    /// short input can be slow. Shrinking stops after a fixed amount of work.
    #[must_use]
    pub const fn with_cost(self, cost: fn(&str) -> usize) -> Self {
        Self { cost, ..self }
    }

    setters! {
        with_unbounded_cause unbounded_cause: &'static str => Some(unbounded_cause);
        with_confusable confusable: (char, char) => Some(confusable);
        with_aliases aliases: &'static [&'static str] => aliases;
        with_features features: &'static [Feature] => features;
        with_command command: &'static str => command;
        with_lookalikes lookalikes: &'static [(&'static str, &'static str)] => lookalikes;
        with_statement statement: &'static str => Some(statement);
        with_solution solution: SourceFile => Some(solution);
        with_strict_validator strict_validator: SourceFile => Some(strict_validator);
    }

    /// Whether this is its name, in any case, or one of its aliases.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name) || self.aliases.contains(&name)
    }

    /// The judge's output, by the default solver.
    ///
    /// # Errors
    ///
    /// The text is not an input, or has no finite answer.
    pub fn solve(&self, input: &str) -> Result<String, Failure> {
        self.solvers[0].run(input, u64::MAX)
    }

    /// Checks the statement's limits and guarantees.
    ///
    /// # Errors
    ///
    /// [`Failure::Rejected`], with the first that is broken.
    pub fn validate(&self, input: &str) -> Result<(), Failure> {
        match self.validate {
            Some(validate) => validate(&self.tidied(input)),
            None => self.solved(input).map(drop),
        }
    }

    /// The same input, spelled as the judge would.
    ///
    /// # Errors
    ///
    /// [`Failure::Rejected`], if the solvers do not take it.
    pub fn reprint(&self, input: &str) -> Result<String, Failure> {
        match self.reprint {
            Some(reprint) => reprint(input),
            None => self.solved(input),
        }
    }

    /// The text to give a solver. A problem with a printer of its own reads untidy text itself.
    pub fn tidied<'a>(&self, input: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
        let input = input.into();
        if self.reprint.is_some() { input } else { tidy(&input).into() }
    }

    /// Whether it has several right answers.
    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// Whether `actual` is as good as `expected`. A checker is asked only when the two differ, and its
    /// panic means no.
    pub fn accepts(&self, input: &str, expected: &str, actual: &str) -> bool {
        let checks = |check: fn(&str, &str, &str) -> bool| {
            caught("the checker", || check(input, expected, actual)) == Ok(true)
        };
        first_difference(expected, actual).is_none() || self.checker.is_some_and(checks)
    }

    /// Its built-in cases, the shortest first.
    pub fn examples(&self) -> Vec<Case> {
        let mut examples = (self.examples)();
        examples.sort_by_key(|example| (example.input.len(), example.name));
        let case = |Example { name, input, output }| Case {
            origin: Origin::Corpus(name),
            input: input.into(),
            answer: Some(output.into()),
        };
        examples.into_iter().map(case).collect()
    }

    /// The built-in case that best shows the rules.
    pub fn sample(&self) -> Option<Example> {
        (self.examples)().first().copied()
    }

    /// Without a validator or a printer, an input is what the default solver takes.
    fn solved(&self, input: &str) -> Result<String, Failure> {
        let input = tidy(input);
        caught(self.solvers[0].name, || self.solve(&input)).map_err(Failure::Panicked)??;
        Ok(input)
    }
}

/// Names end up in commands and file names, so they are kept to what needs no quoting.
const fn assert_word(name: &str) {
    let mut rest = name.as_bytes();
    assert!(!matches!(rest, [] | [b'-', ..]), "a name must start with a letter or a digit");
    while let [letter, tail @ ..] = rest {
        assert!(
            matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'-'),
            "a name may have a-z, 0-9 and -"
        );
        rest = tail;
    }
}

/// Each name in the first list is a word, and differs from the later ones, or `across` from all
/// those in the second list. A macro, since a `const fn` cannot call a trait's method.
macro_rules! assert_names {
    ($first:ident, $second:ident) => { assert_names!($first, $second, index => index + 1) };
    ($first:ident, $second:ident, across) => { assert_names!($first, $second, index => 0) };
    ($first:ident, $second:ident, $index:ident => $from:expr) => {
        let mut $index = 0;
        while $index < $first.len() {
            assert_word($first[$index].name);
            let mut other = $from;
            while other < $second.len() {
                let same = $first[$index].name.eq_ignore_ascii_case($second[other].name);
                assert!(!same, "a name is used twice");
                other += 1;
            }
            $index += 1;
        }
    };
}

macro_rules! setters {
    ($($setter:ident $field:ident: $type:ty => $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $setter(self, $field: $type) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

use {assert_names, setters};
