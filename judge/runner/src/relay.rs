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

use crate::affinity::OneProcessor;
use crate::dialogue::{Dialogue, Speaker, Stall};
use crate::job::{Job, Limits};
use crate::meter::Meter;
use crate::pipes::{MAKING_DESCRIPTORS, Pipes};
use crate::protocol::Streams;
use crate::run::{Exit, Run};
use crate::runner::Runner;
use crate::sample::{State, TICK};
use crate::{interrupt, processes};

/// A side that has said this much which the other has not taken is made to wait.
const MOST_PENDING_BYTES: usize = 1 << 20;

/// How a dialogue ended.
pub struct Ending {
    /// It has the dialogue.
    pub program: Run,
    /// `None` if the program failed by itself, and the interactor was stopped.
    pub interactor: Option<Run>,
}

struct Side<'a> {
    runner: &'a mut Runner,
    speaker: Speaker,
    input: Option<PipeWriter>,
    /// What it has still to be given.
    pending: VecDeque<u8>,
    output: Option<PipeReader>,
    stop: Option<PipeWriter>,
    limits: Limits,
    /// Its processor time at the last look.
    processor: Duration,
    ended: Option<Run>,
}

struct Relay<'a> {
    program: Side<'a>,
    interactor: Side<'a>,
    dialogue: Dialogue,
    buffer: Vec<u8>,
    /// The program's. Only the relay sees whether it sleeps or waits for the other side.
    meter: Meter,
    /// For how long the interactor has kept the program waiting, since a byte last moved.
    silence: Duration,
    /// Whatever follows it means nothing.
    first_failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq)]
enum Failure {
    /// The interactor did not accept the program.
    Rejection,
    /// The program failed by itself, and the interactor was stopped.
    Program,
}

/// Runs a program and an interactor against each other. `accepts` says whether the interactor's run
/// has accepted the program. The interactor's time limit is on each wait for it, and not on their sum.
pub fn converse(
    (program, program_job): (&mut Runner, &Job),
    (interactor, interactor_job): (&mut Runner, &Job),
    accepts: impl Fn(&Run) -> bool,
) -> Result<Ending> {
    let processor = OneProcessor::next();
    let streams = Streams::Dialogue(processor.as_ref().map(OneProcessor::number));
    let mut untimed = interactor_job.clone();
    untimed.limits.time = Duration::MAX;
    let mut relay = Relay {
        interactor: Side {
            limits: interactor_job.limits,
            ..Side::start(interactor, &untimed, streams, Speaker::Judge)?
        },
        program: Side::start(program, program_job, streams, Speaker::Program)?,
        dialogue: Dialogue::default(),
        buffer: vec![0; 16 << 10],
        meter: Meter::default(),
        silence: Duration::ZERO,
        first_failure: None,
    };
    let mut last_look = Instant::now();
    while relay.program.ended.is_none() || relay.interactor.ended.is_none() {
        interrupt::check()?;
        relay.carry(TICK.saturating_sub(last_look.elapsed()))?;
        relay.pass_on_endings(&accepts);
        if last_look.elapsed() >= TICK {
            // A longer interval is the judge's own: it was starved, or stopped by Ctrl-Z.
            relay.look(last_look.elapsed().min(2 * TICK))?;
            last_look = Instant::now();
        }
    }
    while relay.is_ready()? {
        relay.carry(Duration::ZERO)?;
    }
    Ok(relay.into_ending())
}

impl Relay<'_> {
    /// Waits for so long at most, and moves whatever can be moved.
    fn carry(&mut self, timeout: Duration) -> Result<()> {
        let [from_program, from_interactor, program_replied, interactor_replied, ..] =
            self.poll(timeout)?;
        if from_program {
            self.program.speak(&mut self.interactor, &mut self.dialogue, &mut self.buffer)?;
        }
        if from_interactor {
            self.interactor.speak(&mut self.program, &mut self.dialogue, &mut self.buffer)?;
        }
        self.program.give();
        if self.interactor.give() || from_interactor {
            self.silence = Duration::ZERO;
        }
        for (side, has_replied) in
            [(&mut self.program, program_replied), (&mut self.interactor, interactor_replied)]
        {
            if has_replied && let Some(run) = side.runner.receive()? {
                side.ended = Some(run);
                side.input = None;
                side.pending.clear();
            }
        }
        Ok(())
    }

    fn pass_on_endings(&mut self, accepts: impl Fn(&Run) -> bool) {
        if self.interactor.output.is_none() && self.program.pending.is_empty() {
            self.program.input = None;
        }
        if self.interactor.ended.as_ref().is_some_and(|run| !accepts(run)) {
            self.first_failure.get_or_insert(Failure::Rejection);
            self.program.stop = None;
        }
        if self.has_program_failed() == Some(false)
            && self.program.output.is_none()
            && self.interactor.pending.is_empty()
        {
            self.interactor.input = None;
        }
    }

    /// `None` while it runs.
    fn has_program_failed(&self) -> Option<bool> {
        let run = self.program.ended.as_ref()?;
        Some(self.dialogue.stall.is_some() || run.has_failed(self.program.limits))
    }

    /// Charges an interval to whichever side is keeping the other waiting, and enforces the limits.
    fn look(&mut self, interval: Duration) -> Result<()> {
        let processor_before = self.interactor.processor;
        let interactor = self.interactor.state();
        let program = self.program.state();
        // A side may have spoken just before it was seen to wait.
        let is_moving = self.is_ready()?;
        let is_interactor_idle = interactor == State::OnStream && !is_moving;
        let has_failed = self.has_program_failed();

        // Once the program has ended well, an interactor that still waits has hung too.
        if interactor == State::Running {
            self.silence += self.interactor.processor.saturating_sub(processor_before);
        } else if interactor != State::OnStream || has_failed == Some(false) {
            self.silence += interval;
        }
        if self.silence > self.interactor.limits.time {
            self.interactor.stop = None;
        }
        if has_failed == Some(true) && is_interactor_idle {
            self.stop_interactor();
        }

        let state = match (program, interactor) {
            _ if !processes::are_visible() => State::Asleep,
            (State::Running, _) | (_, State::Running) => State::Running,
            _ if is_moving => State::Running,
            (_, State::OnStream) if has_failed.is_none() => program,
            _ => State::Delayed,
        };
        self.meter.add(state, self.program.processor, interval);
        let limits = self.program.limits;
        // A silent interactor has its own limit, and that is no fault of the program's.
        if self.wall_clock() > limits.wall_clock() && self.silence < self.interactor.limits.time / 2
        {
            self.dialogue.stall.get_or_insert(Stall::Endless);
            self.program.stop = None;
            self.stop_interactor();
        } else if has_failed.is_none() && self.program.processor + self.meter.asleep > limits.time {
            if program == State::OnStream && is_interactor_idle {
                self.dialogue.stall = Some(Stall::Deadlock);
            }
            self.program.stop = None;
        }
        Ok(())
    }

    fn wall_clock(&self) -> Duration {
        self.meter.off_processor + self.program.processor + self.interactor.processor
    }

    fn stop_interactor(&mut self) {
        self.first_failure.get_or_insert(Failure::Program);
        self.interactor.stop = None;
    }

    fn is_ready(&self) -> Result<bool> {
        Ok(self.poll(Duration::ZERO)?.contains(&true))
    }

    /// For the program and then the interactor: whether it has spoken, has a reply from its helper, and
    /// can take more.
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

    fn into_ending(self) -> Ending {
        let wall_clock = self.wall_clock();
        let mut program = self.program.ended.expect("both sides have ended");
        let mut dialogue = self.dialogue;
        if self.first_failure == Some(Failure::Rejection) {
            // Whatever became of the program came after that.
            program = Run { stderr: program.stderr, ..Run::default() };
            dialogue.stall = None;
        } else if dialogue.stall == Some(Stall::Endless) {
            program.time = wall_clock;
        } else if processes::are_visible() {
            program.time = program.time.max(self.program.processor) + self.meter.asleep;
        } else {
            program.time = program.time.max(self.meter.asleep);
        }
        if dialogue.stall.is_some() {
            program.exit = Exit::default();
        }
        let turns = dialogue.turns().into_iter().filter(|turn| turn.from == Speaker::Program);
        program.stdout = turns.flat_map(|turn| turn.text.into_bytes()).collect();
        program.dialogue = Some(Box::new(dialogue));
        let interactor =
            self.interactor.ended.filter(|_| self.first_failure != Some(Failure::Program));
        Ending { program, interactor: interactor.map(|run| Run { time: self.silence, ..run }) }
    }
}

impl<'a> Side<'a> {
    fn start(
        runner: &'a mut Runner,
        job: &Job,
        streams: Streams,
        speaker: Speaker,
    ) -> Result<Self> {
        runner.prepare_files(&Job { files: None, ..job.clone() }, "".into())?;
        let _alone = MAKING_DESCRIPTORS.lock();
        let (far_input, input) = io::pipe()?;
        let (output, far_output) = io::pipe()?;
        let (far_stop, stop) = io::pipe()?;
        ioctl_fionbio(&input, true)?;
        Pipes { input: far_input.into(), output: far_output.into(), stop: far_stop.into() }
            .send(&runner.second_socket)?;
        runner.send(job, streams)?;
        Ok(Self {
            runner,
            speaker,
            input: Some(input),
            pending: VecDeque::new(),
            output: Some(output),
            stop: Some(stop),
            limits: job.limits,
            processor: Duration::ZERO,
            ended: None,
        })
    }

    /// A side that has ended, or cannot be seen, counts as waiting for the other.
    fn state(&mut self) -> State {
        if self.ended.is_some() || !processes::are_visible() {
            return State::OnStream;
        }
        let sample = processes::sample(self.runner.helper.id(), None, u64::MAX);
        self.processor = self.processor.max(sample.processor());
        sample.state
    }

    fn output_for(&self, listener: &Self) -> Option<PollFd<'_>> {
        let output =
            self.output.as_ref().filter(|_| listener.pending.len() < MOST_PENDING_BYTES)?;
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
    fn speak(
        &mut self,
        listener: &mut Self,
        dialogue: &mut Dialogue,
        buffer: &mut [u8],
    ) -> io::Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        let count = output.read(buffer)?;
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
