//! Grading the teacher's solution under one draft of the lab.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;

use super::draft::{Delivery, Draft};
use crate::grade::case::Case;
use crate::grade::judge::{self, Judgement};
use crate::grade::program::Captured;
use crate::grade::suite::standard_suite;

/// The solution, which is run at most once on each maze, however many drafts ask for that.
pub struct Solution<'a> {
    run: &'a dyn Fn(&Case) -> Result<Captured>,
    outputs: RefCell<HashMap<Input, Rc<Captured>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Input {
    delivery: Delivery,
    maze: Vec<u8>,
}

impl<'a> Solution<'a> {
    pub fn new(run: &'a dyn Fn(&Case) -> Result<Captured>) -> Self {
        Solution { run, outputs: RefCell::default() }
    }

    pub fn output(&self, draft: &Draft, case: &Case) -> Result<Rc<Captured>> {
        let key = Input { delivery: draft.delivery.clone(), maze: case.text.clone() };
        if let Some(output) = self.outputs.borrow().get(&key) {
            return Ok(Rc::clone(output));
        }
        let output = Rc::new((self.run)(case)?);
        self.outputs.borrow_mut().insert(key, Rc::clone(&output));
        Ok(output)
    }

    /// Gives the judgement if the answer is right.
    pub fn pass_on(&self, draft: &Draft, case: &Case) -> Result<Option<Judgement>> {
        let output = self.output(draft, case)?;
        let judgement = Judgement::of(case, &output.stdout, &output.stderr);
        Ok(judgement.filter(|judgement| judgement.problem.is_none()))
    }

    /// It stops at the first maze that the solution fails.
    pub fn passes_suite(&self, draft: &Draft) -> Result<bool> {
        let Some(lab) = draft.lab() else { return Ok(false) };
        let mut judgements = Vec::new();
        for case in standard_suite(&lab, 0)? {
            match self.pass_on(draft, &case)? {
                Some(judgement) => judgements.push(judgement),
                None => return Ok(false),
            }
        }
        judge::review(judgements.iter_mut().collect());
        Ok(judgements.iter().all(|judgement| judgement.problem.is_none()))
    }
}
