//! Chasing the lights on any wiring.
//!
//! A light with just one undecided button forces that button. When there is none, a button is
//! set aside as a seed, to be solved for later. On a grid the seeds number about one side of it.
//!
//! Invariant: each step's light is reached by its button, and otherwise only by seeds and the
//! buttons of earlier steps.

use std::collections::VecDeque;

use crate::puzzle::{Equations, System};
use crate::support::deadline::{Deadline, Stopped};
use crate::support::simd::{Isa, add_multiple, add_residues};

/// The presses of every button, and the final state of each leftover light.
type Chased<const N: usize> = (Vec<[u8; N]>, Vec<[u8; N]>);

pub(super) struct Schedule {
    pub equations: Equations,
    states: u8,
    seeds: Vec<u32>,
    /// A light, and the button that it forces.
    steps: Vec<(u32, u32)>,
    /// The lights that force nothing.
    leftovers: Vec<u32>,
}

/// A bucket queue of the lights, by how many of their buttons are undecided. A light is queued
/// again whenever that number falls, and its older entries are skipped.
struct Frontier {
    undecided: Vec<usize>,
    queues: Vec<VecDeque<u32>>,
    fewest: usize,
}

impl Frontier {
    /// Lights with this many undecided buttons or more share one bucket, which keeps a dense wiring
    /// from filling memory.
    const MANY: usize = 32;

    fn new(equations: &Equations) -> Self {
        let undecided =
            (0..equations.lights()).map(|light| equations.buttons_of(light).len()).collect();
        let mut frontier =
            Self { undecided, queues: vec![VecDeque::new(); Self::MANY + 1], fewest: 1 };
        (0..equations.lights()).for_each(|light| frontier.enqueue(light));
        frontier
    }

    fn enqueue(&mut self, light: usize) {
        let count = self.undecided[light].min(Self::MANY);
        if count > 0 {
            self.queues[count].push_back(light as u32);
            self.fewest = self.fewest.min(count);
        }
    }

    fn decide_one(&mut self, light: usize) {
        self.undecided[light] -= 1;
        if self.undecided[light] < Self::MANY {
            self.enqueue(light);
        }
    }

    /// An open light with the fewest undecided buttons.
    fn next(&mut self) -> Option<usize> {
        loop {
            match self.queues.get_mut(self.fewest)?.pop_front() {
                Some(light) if self.undecided[light as usize] > 0 => return Some(light as usize),
                Some(_) => {}
                None => self.fewest += 1,
            }
        }
    }
}

impl Schedule {
    pub fn new(system: System, equations: Equations, deadline: Deadline) -> Result<Self, Stopped> {
        let (mut seeds, mut steps) = (Vec::new(), Vec::new());
        let mut is_decided = vec![false; equations.buttons()];
        let mut is_leftover: Vec<bool> =
            (0..equations.lights()).map(|light| system.has_light(light)).collect();
        let mut frontier = Frontier::new(&equations);
        // A button that moves a light by several steps may be unable to bring it to zero. So in
        // such a puzzle no button is forced, and every one is a seed.
        while !equations.has_steps()
            && let Some(light) = frontier.next()
        {
            is_leftover[light] = false;
            for button in equations.buttons_of(light) {
                if !std::mem::replace(&mut is_decided[button], true) {
                    deadline.check_at(steps.len() + seeds.len())?;
                    match frontier.undecided[light] {
                        1 => steps.push((light as u32, button as u32)),
                        _ => seeds.push(button as u32),
                    }
                    equations.lights_of(button).for_each(|light| frontier.decide_one(light));
                }
            }
        }
        // A working button that reaches nothing is free too.
        let final_state = (system.buttons()..equations.buttons()).filter(|_| equations.has_steps());
        seeds.extend(
            system
                .working_buttons()
                .chain(final_state)
                .filter(|&button| !is_decided[button])
                .map(|button| button as u32),
        );
        let leftovers =
            (0..equations.lights() as u32).filter(|&light| is_leftover[light as usize]).collect();
        Ok(Self { equations, states: system.states(), seeds, steps, leftovers })
    }

    pub fn seeds(&self) -> usize {
        self.seeds.len()
    }

    pub fn leftovers(&self) -> usize {
        self.leftovers.len()
    }

    /// Runs `N` chases side by side, each driving the lights from `start` to zero.
    pub fn chase<const N: usize>(
        &self,
        seed: impl Fn(usize) -> [u8; N],
        start: impl Fn(usize) -> [u8; N],
        deadline: Deadline,
    ) -> Result<Chased<N>, Stopped> {
        let states = self.states;
        let is_dense = self
            .steps
            .first()
            .is_some_and(|&(light, _)| self.equations.buttons_of(light as usize).len() > 64);
        let mut presses = vec![[0; N]; self.equations.buttons()];
        for (index, &button) in self.seeds.iter().enumerate() {
            presses[button as usize] = seed(index);
        }
        let state = |presses: &[[u8; N]], light: u32| {
            let mut sum = start(light as usize);
            for button in self.equations.buttons_of(light as usize) {
                add_residues(&mut sum, &presses[button], states);
            }
            sum
        };
        for (step, &(light, button)) in self.steps.iter().enumerate() {
            deadline.check_at(if is_dense { step * 64 + 63 } else { step })?;
            presses[button as usize] = state(&presses, light)
                .map(|value| if value == 0 { 0 } else { states.wrapping_sub(value) });
        }
        let stepped_state = |light: u32| {
            let mut sum = start(light as usize);
            for (button, step) in self.equations.terms_of(light as usize) {
                add_multiple(Isa::best(), &mut sum, &presses[button], step, states);
            }
            sum
        };
        let left = |&light| {
            if self.equations.has_steps() { stepped_state(light) } else { state(&presses, light) }
        };
        let left = self.leftovers.iter().map(left).collect();
        Ok((presses, left))
    }

    /// Extends weights on the leftover lights to all lights, so that no forced button changes
    /// their weighted sum.
    pub fn chase_back(&self, leftover_weights: &[u8]) -> Vec<u8> {
        let states = usize::from(self.states);
        let mut weights = vec![0; self.equations.lights()];
        for (&light, &weight) in self.leftovers.iter().zip(leftover_weights) {
            weights[light as usize] = weight;
        }
        for &(light, button) in self.steps.iter().rev() {
            let others: usize =
                self.equations.lights_of(button as usize).map(|at| usize::from(weights[at])).sum();
            weights[light as usize] = ((states - others % states) % states) as u8;
        }
        weights
    }
}
