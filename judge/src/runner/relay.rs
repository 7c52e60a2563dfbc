//! Carrying a dialogue between a program and an interactor.
//!
//! Every byte passes through here, and so does the end of each stream. That settles who failed first,
//! whatever the timing: the interactor is not told that the program has ended until it has dealt with
//! all that the program said. If it has not rejected by then, a failure is the program's own.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{ioctl_fionbio, retry_on_intr};

use super::Runner;
use super::dialogue::{Dialogue, Speaker};
use super::message::{Exit, Job, Run};
use super::pipes::Pipes;
use super::tree::{self, Activity};
use super::usage::TICK;
use crate::interrupt;

/// A side that has said this much which the other has not taken is made to wait.
const MOST_PENDING: usize = 1 << 20;

/// How a dialogue ended.
pub(crate) struct Ending {
    /// It has the dialogue.
    pub(crate) program: Run,
    /// `None` if the program failed by itself, and the interactor was stopped.
    pub(crate) interactor: Option<Run>,
}

struct Side<'a> {
    runner: &'a mut Runner,
    speaker: Speaker,
    input: Option<PipeWriter>,
    /// What it has still to be given.
    pending: VecDeque<u8>,
    output: Option<PipeReader>,
    stop: Option<PipeWriter>,
    /// The time for which it slept, while the other side was not the cause.
    asleep: Duration,
    ended: Option<Run>,
}

struct Relay<'a> {
    program: Side<'a>,
    interactor: Side<'a>,
    dialogue: Dialogue,
}

/// `accepts` says whether the interactor's run has accepted the program.
pub(crate) fn converse(
    (program, program_job): (&mut Runner, &Job),
    (interactor, interactor_job): (&mut Runner, &Job),
    accepts: impl Fn(&Run) -> bool,
) -> Result<Ending> {
    let mut relay = Relay {
        interactor: Side::start(interactor, interactor_job, Speaker::Judge)?,
        program: Side::start(program, program_job, Speaker::Program)?,
        dialogue: Dialogue::default(),
    };
    let limits = program_job.limits;
    let mut is_interactor_stopped = false;
    let mut is_rejected = false;
    while relay.program.ended.is_none() || relay.interactor.ended.is_none() {
        interrupt::check()?;
        let start = Instant::now();
        let is_quiet = !relay.carry()?;
        let Relay { program, interactor, dialogue } = &mut relay;
        if interactor.output.is_none() && program.pending.is_empty() {
            program.input = None;
        }
        if !is_interactor_stopped && interactor.ended.as_ref().is_some_and(|run| !accepts(run)) {
            is_rejected = true;
            program.stop = None;
        }
        let has_failed =
            program.ended.as_ref().map(|run| dialogue.is_deadlocked || run.has_failed(limits));
        if has_failed == Some(false) && program.output.is_none() && interactor.pending.is_empty() {
            interactor.input = None;
        }
        if !is_quiet {
            continue;
        }
        let is_interactor_idle = relay.is_interactor_idle();
        if !relay.interactor.activity().is_runnable
            && (!is_interactor_idle || has_failed == Some(false))
        {
            // It sleeps, or still waits after the end of its input.
            relay.interactor.asleep += start.elapsed().min(2 * TICK);
            if relay.interactor.asleep > interactor_job.limits.time {
                relay.interactor.stop = None;
            }
        }
        if !is_interactor_idle {
            continue;
        }

        let program = relay.program.activity();
        // A side may have spoken just before it was seen to wait.
        if program.is_runnable || relay.is_ready(Duration::ZERO)? {
            continue;
        }
        if has_failed == Some(true) {
            is_interactor_stopped = true;
            relay.interactor.stop = None;
        } else if has_failed.is_none() {
            relay.program.asleep += start.elapsed().min(2 * TICK);
            if relay.program.asleep + program.processor > limits.time {
                relay.dialogue.is_deadlocked = true;
                relay.program.stop = None;
            }
        }
    }
    while relay.is_ready(Duration::ZERO)? {
        relay.carry()?;
    }
    Ok(relay.into_ending(program_job, is_rejected, is_interactor_stopped))
}

impl Relay<'_> {
    /// Waits for a tick, and moves whatever can be moved. Returns whether anything happened.
    fn carry(&mut self) -> Result<bool> {
        let [from_program, from_interactor, program_ended, interactor_ended, ..] =
            self.poll(TICK)?;
        if from_program {
            self.program.speak(&mut self.interactor, &mut self.dialogue)?;
        }
        if from_interactor {
            self.interactor.speak(&mut self.program, &mut self.dialogue)?;
        }
        let has_given = self.program.give() | self.interactor.give();
        for (side, has_ended) in
            [(&mut self.program, program_ended), (&mut self.interactor, interactor_ended)]
        {
            if has_ended {
                side.ended = Some(side.runner.receive()?);
                side.input = None;
                side.pending.clear();
            }
        }
        Ok(from_program || from_interactor || program_ended || interactor_ended || has_given)
    }

    fn is_ready(&self, timeout: Duration) -> Result<bool> {
        Ok(self.poll(timeout)?.contains(&true))
    }

    /// For the program and then the interactor: whether it has spoken, has ended, and can take more.
    fn poll(&self, timeout: Duration) -> Result<[bool; 6]> {
        let Self { program, interactor, .. } = self;
        let wanted = [
            program.output_for(interactor),
            interactor.output_for(program),
            program.reply(),
            interactor.reply(),
            program.room(),
            interactor.room(),
        ];
        let mut sources: Vec<PollFd<'_>> = wanted.iter().flatten().cloned().collect();
        let timeout = Timespec::try_from(timeout)?;
        retry_on_intr(|| poll(&mut sources, Some(&timeout)))?;
        let mut events = sources.iter().map(|source| !source.revents().is_empty());
        Ok(wanted.map(|source| source.is_some() && events.next() == Some(true)))
    }

    /// An interactor that works or sleeps is keeping the program waiting, and that is not its time.
    fn is_interactor_idle(&self) -> bool {
        self.interactor.ended.is_some()
            || tree::is_waiting_on_stream(self.interactor.runner.helper.id())
    }

    fn into_ending(self, job: &Job, is_rejected: bool, is_interactor_stopped: bool) -> Ending {
        let mut program = self.program.ended.expect("both sides have ended");
        let mut dialogue = self.dialogue;
        if is_rejected {
            // Whatever became of the program came after that.
            program = Run { stderr: program.stderr, ..Run::default() };
            dialogue.is_deadlocked = false;
        } else if dialogue.is_deadlocked {
            program.time = (program.time + self.program.asleep)
                .max(job.limits.time + Duration::from_millis(1));
            program.exit = Exit::default();
        }
        let turns = dialogue.turns().into_iter();
        program.stdout =
            turns.filter(|turn| turn.from == Speaker::Program).map(|turn| turn.text).collect();
        program.dialogue = Some(Box::new(dialogue));
        let interactor = self.interactor.ended.filter(|_| !is_interactor_stopped);
        Ending {
            program,
            interactor: interactor
                .map(|run| Run { time: run.time + self.interactor.asleep, ..run }),
        }
    }
}

impl<'a> Side<'a> {
    fn start(runner: &'a mut Runner, job: &Job, speaker: Speaker) -> Result<Self> {
        let (far_input, input) = io::pipe()?;
        let (output, far_output) = io::pipe()?;
        let (far_stop, stop) = io::pipe()?;
        ioctl_fionbio(&input, true)?;
        Pipes { input: far_input.into(), output: far_output.into(), stop: far_stop.into() }
            .send(&runner.second_socket)?;
        runner.send(Job { is_in_dialogue: true, ..job.clone() })?;
        Ok(Self {
            runner,
            speaker,
            input: Some(input),
            pending: VecDeque::new(),
            output: Some(output),
            stop: Some(stop),
            asleep: Duration::ZERO,
            ended: None,
        })
    }

    fn activity(&self) -> Activity {
        if self.ended.is_some() {
            Activity::default()
        } else {
            tree::activity(self.runner.helper.id())
        }
    }

    fn output_for(&self, listener: &Self) -> Option<PollFd<'_>> {
        let output = self.output.as_ref().filter(|_| listener.pending.len() < MOST_PENDING)?;
        Some(PollFd::new(output, PollFlags::IN))
    }

    fn reply(&self) -> Option<PollFd<'_>> {
        self.ended
            .is_none()
            .then(|| PollFd::from_borrowed_fd(self.runner.socket.get_ref().as_fd(), PollFlags::IN))
    }

    fn room(&self) -> Option<PollFd<'_>> {
        let input = self.input.as_ref().filter(|_| !self.pending.is_empty())?;
        Some(PollFd::new(input, PollFlags::OUT))
    }

    /// Takes what it has said.
    fn speak(&mut self, listener: &mut Self, dialogue: &mut Dialogue) -> io::Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let mut buffer = [0; 16 << 10];
        let count = output.read(&mut buffer)?;
        if count == 0 {
            self.output = None;
            return Ok(());
        }
        dialogue.add(self.speaker, &buffer[..count]);
        // With nobody to hear it, it is dropped. A closed pipe would kill the speaker.
        if listener.input.is_some() {
            listener.pending.extend(&buffer[..count]);
        }
        Ok(())
    }

    /// Gives it as much as its pipe takes. Returns whether that changed anything.
    fn give(&mut self) -> bool {
        let Some(input) = self.input.as_mut().filter(|_| !self.pending.is_empty()) else {
            return false;
        };
        match input.write(self.pending.as_slices().0) {
            Ok(count) => drop(self.pending.drain(..count)),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
            {
                return false;
            }
            Err(_) => {
                self.input = None;
                self.pending.clear();
            }
        }
        true
    }
}
