//! A description, with a tool for each of its programs and a case for each of its tests. This is the
//! one place that looks at how a problem is made up.

use std::path::{PathBuf, absolute};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use gridjudge_differential::Origin;
use gridjudge_formats::{
    self as formats, Allowances, Cases, Claim, Comparison, Decider, Description, Dialect, Flags,
    Generation, Group, Growing, Objective, Owner, Program, Role, Test, Unusable,
};
use gridjudge_languages::{KeptFolder, Language};
use gridjudge_runner::NamedFiles;

use super::checker::CheckerProgram;
use super::generator::Generator;
use super::interactor::InteractorProgram;
use super::making::Maker;
use super::tool::Tool;
use super::toolbox::{AMPLE_TIME, Toolbox};
use super::validator::{Validator, Validators};
use crate::case::{Case, Expected};
use crate::data::Data;
use crate::options::Options;
use crate::rule::{Checker, Rule};
use crate::score::Slot;

/// Takes what is being built or grown, and an empty text when that is over.
pub(crate) type Show = Box<dyn Fn(&str) + Send + Sync>;

pub(crate) struct Parts {
    /// How messages call the problem.
    pub(crate) name: String,
    pub(crate) limits: formats::Limits,
    pub(crate) allowances: Allowances,
    /// Each with its flags.
    pub(crate) tests: Vec<(Case, Arc<Flags>)>,
    /// The tree in which official tests sit.
    pub(crate) groups: Option<Group<Slot>>,
    pub(crate) objective: Objective,
    /// What a solution may use in place of its standard streams.
    pub(crate) files: Option<NamedFiles>,
    /// The files of the tests that had to be made.
    _made: Option<KeptFolder>,
    /// What the answer file of a stored test is worth.
    expected: fn(Option<Data>) -> Expected,
    /// The rule for a case that is none of its own tests.
    pub(crate) rule: Arc<Rule>,
    /// Why that rule is only a guess, if it is.
    doubt_of_rule: Option<String>,
    /// The roles of the programs that any verdict needs.
    pub(crate) needed: &'static [Role],
    /// The quickest kind first.
    pub(crate) references: Vec<Arc<Tool>>,
    /// How many further references are asked to bear out an answer.
    pub(crate) witnesses: usize,
    pub(crate) generators: Vec<Generator>,
    /// Generators of one large input each.
    pub(crate) singles: Vec<Generator>,
    pub(crate) growing: Growing,
    pub(crate) owner: Owner,
    pub(crate) has_input: bool,
    pub(crate) validators: Validators,
    pub(crate) checker: Option<CheckerProgram>,
    pub(crate) interactor: Option<InteractorProgram>,
    pub(crate) solutions: Vec<Solution>,
    pub(crate) unusable: Vec<Unusable>,
    pub(crate) unused: Option<String>,
    pub(crate) advice: Option<String>,
    pub(crate) jobs: usize,
    pub(crate) show: Show,
}

/// A submission of the authors', and the verdict that it should get.
pub(crate) struct Solution {
    pub(crate) name: String,
    pub(crate) tool: Arc<Tool>,
    pub(crate) claims: Vec<Claim>,
    /// Whether one of those says that it is accepted.
    pub(crate) is_accepted: bool,
}

/// Makes tools, and lists the programs that can be done without and cannot be set up.
struct Assembler<'a> {
    toolbox: Toolbox<'a>,
    unusable: Vec<Unusable>,
}

impl Parts {
    pub(crate) fn new(
        name: String,
        description: Description,
        options: &Options,
        show: Show,
    ) -> Result<Self> {
        let Description {
            cases,
            decider,
            objective,
            limits,
            allowances,
            flags,
            unusable,
            unused,
            advice,
            ..
        } = description;
        let own_files = description.files.map(|names| names.join(",").parse::<NamedFiles>());
        let own_files = own_files
            .transpose()
            .map_err(|_| anyhow!("{name} names files that no program could use"))?;
        let files = options.files.clone().or(own_files);
        let mut assembler =
            Assembler { toolbox: Toolbox::new(&limits, files.clone(), options)?, unusable };
        const DECIDING: &[Role] = &[Role::Checker, Role::Interactor];
        const ALL: &[Role] = &[Role::Reference, Role::Validator, Role::Checker, Role::Interactor];
        let no_generation = |owner| Generation {
            generators: Vec::new(),
            singles: Vec::new(),
            growing: Growing::Never,
            owner,
        };
        let has_input = !matches!(cases, Cases::OutputOnly(_));
        let is_official = matches!(cases, Cases::Official(_));
        let (mut group, generation, expected, needed, witnesses): (_, _, fn(_) -> _, _, _) =
            match cases {
                Cases::Official(group) => {
                    assembler.toolbox.limits.time = assembler.toolbox.limits.time.max(AMPLE_TIME);
                    // A contest may have a dozen references, and each would have to be built.
                    (group, no_generation(Owner::User), official, DECIDING, 1)
                }
                Cases::Computed(group, generation) => {
                    (group, generation, Expected::claimed, ALL, usize::MAX)
                }
                Cases::OutputOnly(group) => {
                    (group, no_generation(Owner::User), Expected::claimed, ALL, usize::MAX)
                }
            };

        let (checker, interactor) = match &decider {
            Decider::Compare | Decider::Unknown => (None, None),
            Decider::Checker(checker) => (Some(checker), None),
            Decider::Interactor(interactor, checker) => (checker.as_ref(), Some(interactor)),
        };
        let checker = checker.map(|checker| assembler.checker(checker)).transpose()?;
        let interactor =
            interactor.map(|interactor| assembler.interactor(interactor)).transpose()?;
        let rule = |flags: &Flags| {
            let arguments = || flags.checker.clone();
            let checker = checker.clone().map(|own| {
                Box::new(CheckerProgram { arguments: arguments(), ..own }) as Box<dyn Checker>
            });
            Arc::new(match (interactor.clone(), checker, flags.comparison) {
                (Some(own), checker, _) => Rule::Interactor(
                    Box::new(InteractorProgram { arguments: arguments(), ..own }),
                    checker,
                ),
                (None, Some(checker), _) => Rule::Checker(checker),
                (None, None, Some(given)) => Rule::Given(given),
                _ => comparing(&decider, options.comparison),
            })
        };

        let of_first = group.tests().first().map(|test| Arc::clone(&test.flags));
        let usual = flags.clone().ok().or(of_first).unwrap_or_default();
        let described = if has_input { &description.validators[..] } else { &[] };
        let validators = assembler.validators(described, &group, &usual)?;
        let maker = Maker {
            options,
            validators: &validators,
            interactor: interactor.as_ref(),
            show: &*show,
        };
        let made = maker.complete(&mut group, &mut assembler.toolbox)?;
        let mut tests = Vec::new();
        for test in group.tests() {
            let case =
                Case::stored(Origin::Fixed(test.input.clone()), test, expected, rule(&test.flags))?;
            tests.push((case, Arc::clone(&test.flags)));
        }
        let rule = rule(&usual);
        rule.ensure_takes(options.comparison)?;
        if !has_input {
            tests.insert(0, (Case::new(Origin::Empty, Data::default(), &rule), Arc::clone(&usual)));
        }

        let mut references: Vec<Arc<Tool>> = Vec::new();
        for program in &description.references {
            references.extend(assembler.optional(Role::Reference, program)?);
        }
        references.sort_by_key(|tool| tool.language().is_slow_to_start());
        let mut solutions = Vec::new();
        for solution in description.solutions {
            let is_accepted = solution.is_accepted();
            let formats::Solution { name, program, claims } = solution;
            let tool = assembler.optional(Role::Submission, &program)?;
            solutions.extend(tool.map(|tool| Solution { name, tool, claims, is_accepted }));
        }
        Ok(Self {
            name,
            limits,
            allowances,
            tests,
            groups: is_official.then(|| slots(&group)),
            objective,
            files,
            _made: made,
            expected,
            rule,
            doubt_of_rule: flags.err(),
            needed,
            references,
            witnesses,
            generators: assembler.generators(Role::Generator, generation.generators)?,
            singles: assembler.generators(Role::Single, generation.singles)?,
            growing: generation.growing,
            owner: generation.owner,
            has_input,
            validators,
            checker,
            interactor,
            solutions,
            unusable: assembler.unusable,
            unused,
            advice,
            jobs: options.jobs,
            show,
        })
    }

    /// A test that the user adds.
    pub(crate) fn added(&self, test: &Test) -> Result<Case> {
        if let Some(doubt) = &self.doubt_of_rule {
            bail!("no test can be added to {}, because {doubt}", self.name);
        }
        // Only an interactor can do without an answer.
        let expected = if test.answer.is_some() || self.interactor.is_some() {
            self.expected
        } else {
            Expected::claimed
        };
        Case::stored(Origin::Test(test.input.clone()), test, expected, Arc::clone(&self.rule))
    }

    /// Nothing is built, so a problem that has none is refused at once.
    pub(crate) fn first_reference(&self) -> Result<&Tool> {
        let name = &self.name;
        match (self.references.first(), self.unusable(Role::Reference)) {
            (Some(first), _) => Ok(first),
            (None, Some(_)) => bail!(
                "{name} has only a C# reference, and C# is not supported; add a correct_* file in another language"
            ),
            (None, None) => bail!(
                "{name} has no reference that could answer an input, such as a file correct_1.cpp"
            ),
        }
    }

    /// The first reference that builds here.
    pub(crate) fn reference(&self) -> Result<&Tool> {
        let first = self.first_reference()?;
        match self.references.iter().find(|tool| tool.unbuilt().is_none()) {
            Some(built) => Ok(built),
            None => Err(anyhow!(first.unbuilt().cloned().context("no reference builds")?)),
        }
    }

    pub(crate) fn other_references(&self) -> impl Iterator<Item = &Tool> {
        let used = self.reference().ok().map(Tool::path);
        self.references.iter().map(|tool| &**tool).filter(move |tool| Some(tool.path()) != used)
    }

    /// The first of its programs in this role that cannot be run.
    pub(crate) fn unusable(&self, role: Role) -> Option<&Unusable> {
        self.unusable.iter().find(|program| program.role == role)
    }

    /// The input files of its stored tests.
    pub(crate) fn test_files(&self) -> impl Iterator<Item = PathBuf> {
        self.tests.iter().filter_map(|(case, _)| case.input.path()).flat_map(absolute)
    }

    /// Every one, apart from the authors' submissions.
    pub(crate) fn tools(&self) -> impl Iterator<Item = &Tool> {
        let generators =
            self.generators.iter().chain(&self.singles).map(|generator| &generator.tool);
        let validators = self.validators.all.iter().map(|validator| &validator.tool);
        let deciders = self
            .checker
            .iter()
            .map(|checker| &checker.tool)
            .chain(self.interactor.iter().map(|one| &one.tool));
        generators.chain(validators).chain(deciders).chain(&self.references).map(|tool| &**tool)
    }

    pub(crate) fn built_generators(&self) -> impl Iterator<Item = &Generator> {
        self.generators.iter().filter(|generator| generator.tool.unbuilt().is_none())
    }

    /// By its name, with or without the file's extension.
    pub(crate) fn generator(&self, name: &str) -> Option<&Generator> {
        let all = || self.generators.iter().chain(&self.singles);
        let has_stem = |generator: &&Generator| {
            generator.tool.path().file_stem().is_some_and(|stem| stem == name)
        };
        all().find(|generator| generator.name == name).or_else(|| all().find(has_stem))
    }
}

fn slots(root: &Group) -> Group<Slot> {
    let mut places = 0..;
    root.map(&mut |test| {
        let place = places.next().expect("the numbers do not run out");
        Slot {
            name: test.name.clone(),
            place,
            run: test.repeats.unwrap_or(place),
            worth: test.worth,
        }
    })
}

fn official(answer: Option<Data>) -> Expected {
    Expected::Official(answer.unwrap_or_default())
}

/// A tolerance is the user's word that nothing else differs between right answers.
fn comparing(decider: &Decider, chosen: Comparison) -> Rule {
    match decider {
        Decider::Unknown if chosen.tolerance.is_none() => Rule::Unknown(chosen),
        _ => Rule::Chosen(chosen),
    }
}

impl Assembler<'_> {
    /// A folder may hold anything, so one that holds no clear program is only listed.
    fn optional(&mut self, role: Role, program: &Program) -> Result<Option<Arc<Tool>>> {
        if program.dialect == Dialect::Checktestdata && Language::checktestdata().is_none() {
            let name = PathBuf::from_iter(
                program.path.iter().skip(program.path.iter().count().saturating_sub(2)),
            );
            let reason = "it needs the program checktestdata, which is not installed".into();
            self.unusable.push(Unusable { name: name.display().to_string(), role, reason });
            return Ok(None);
        }
        match self.toolbox.tool(role, program) {
            Err(error) if program.path.is_dir() => {
                if role != Role::Reference {
                    self.unusable.push(Unusable {
                        name: program.path.display().to_string(),
                        role,
                        reason: format!("{error:#}"),
                    });
                }
                Ok(None)
            }
            tool => tool.map(Some),
        }
    }

    fn required(&mut self, role: Role, program: &Program) -> Result<Arc<Tool>> {
        let tool = self.toolbox.tool(role, program);
        if program.path.is_dir() {
            tool.with_context(|| format!("the {role} {} cannot be run", program.path.display()))
        } else {
            tool
        }
    }

    /// `usual` are the flags for a problem that has no stored test.
    fn validators(
        &mut self,
        described: &[formats::Validator],
        root: &Group,
        usual: &Arc<Flags>,
    ) -> Result<Validators> {
        let mut all = Vec::new();
        for formats::Validator { program, style } in described {
            all.extend(
                self.optional(Role::Validator, program)?
                    .map(|tool| Validator { tool, style: *style }),
            );
        }
        let mut groups: Vec<Arc<Flags>> = Vec::new();
        for test in root.tests() {
            if groups.iter().all(|known| known.validators != test.flags.validators) {
                groups.push(Arc::clone(&test.flags));
            }
        }
        if groups.is_empty() {
            groups.push(Arc::clone(usual));
        }
        Ok(Validators { all, groups })
    }

    fn checker(&mut self, checker: &formats::Checker) -> Result<CheckerProgram> {
        let formats::Checker { style, wants_trimmed, proof, scores, .. } = *checker;
        Ok(CheckerProgram {
            tool: self.required(Role::Checker, &checker.program)?,
            style,
            wants_trimmed,
            proof,
            scores,
            arguments: Vec::new(),
        })
    }

    fn interactor(&mut self, interactor: &formats::Interactor) -> Result<InteractorProgram> {
        let formats::Interactor { style, proof, scores, .. } = *interactor;
        Ok(InteractorProgram {
            tool: self.required(Role::Interactor, &interactor.program)?,
            style,
            proof,
            scores,
            arguments: Vec::new(),
        })
    }

    fn generators(
        &mut self,
        role: Role,
        generators: Vec<formats::Generator>,
    ) -> Result<Vec<Generator>> {
        let made = |formats::Generator { name, program, arguments }| {
            Ok(Generator { name, tool: self.required(role, &program)?, arguments })
        };
        generators.into_iter().map(made).collect()
    }
}
