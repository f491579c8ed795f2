//! A maze that the user walks with the arrow keys: freely, or as a quiz on a rule.

use std::ops::ControlFlow;

use crossterm::event::KeyCode;

use super::board::Board;
use super::frame::{Footer, Message, ScreenFrame};
use super::screen::Interactive;
use crate::grid::{Cell, Direction, Pose, Position, Size};
use crate::support::text::count;
use crate::view::colour::{BAD, ColourMode, GOOD, TRAIL};
use crate::view::explain;
use crate::view::replay::{Replay, Scene};
use crate::walk::{Event, Step};

pub struct Game<'a> {
    pub scene: Scene<'a>,
    pub wrong_keys: usize,
    /// In a quiz, the rule's own run. It is one pass ahead of the user.
    rule: Option<Replay<'a>>,
    /// The pose after the rule's next step, unless it has ended or there is none.
    wanted: Option<Pose>,
    reply: Reply,
    /// The top left tile in view.
    corner: Position,
    colours: ColourMode,
}

/// What came of the last arrow key.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Nothing,
    Wall(Direction),
    Correct,
    /// The turn of a pass such as "turn right and go forward".
    HalfDone,
    Wrong,
}

impl<'a> Game<'a> {
    /// With a rule, which must have been recorded with its reasons, the game is a quiz.
    pub fn new(scene: Scene<'a>, mut rule: Option<Replay<'a>>, colours: ColourMode) -> Self {
        let wanted = rule.as_mut().and_then(next_pose);
        let (reply, corner) = (Reply::Nothing, Position::default());
        Game { scene, wrong_keys: 0, rule, wanted, reply, corner, colours }
    }

    pub fn has_arrived(&self) -> bool {
        self.scene.maze[self.scene.walker.position] == Cell::Goal
    }

    /// A quiz also ends where its rule gives up.
    pub fn is_over(&self) -> bool {
        self.has_arrived() || self.rule.is_some() && self.wanted.is_none()
    }

    fn follows_a_wall(&self) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.config.name.follows_a_wall())
    }

    /// The step that an arrow key asks for. `arrow` is the way that it points on the keyboard.
    fn step_for(&self, arrow: Direction) -> Step {
        let walker = self.scene.walker;
        let turn = |heading| Step::Turn(walker.position.headed(heading));
        match arrow {
            _ if !self.follows_a_wall() => Step::Move(walker.moved(arrow)),
            Direction::North => Step::Move(walker.moved(walker.heading)),
            Direction::East => turn(walker.heading.right()),
            Direction::South => turn(walker.heading.opposite()),
            Direction::West => turn(walker.heading.left()),
        }
    }

    fn try_step(&mut self, step: Step) -> Reply {
        let (from, to) = (self.scene.walker, step.pose());
        let reply = match self.wanted {
            Some(wanted) if wanted == to => Reply::Correct,
            Some(wanted) if !step.is_a_move() && wanted.heading == to.heading => Reply::HalfDone,
            Some(_) => return Reply::Wrong,
            None if self.scene.maze.can_move(from.position, to.heading) => Reply::Nothing,
            None => return Reply::Wall(to.heading),
        };
        self.scene.show(Event::Step(step));
        if reply == Reply::Correct {
            self.wanted = self.rule.as_mut().and_then(next_pose);
        }
        reply
    }

    fn message(&self) -> Message {
        let explanation = match &self.rule {
            Some(rule) if self.is_over() => explain::giving_up(rule),
            Some(rule) if self.reply == Reply::Wrong => explain::last_event(rule),
            _ => None,
        };
        let text = match self.reply {
            _ if self.has_arrived() => "You have reached the goal.".to_owned(),
            Reply::Wall(direction) => format!("{} is wall", direction.page_name()),
            Reply::Correct => "Correct. What does the rule do next?".to_owned(),
            Reply::HalfDone => "Correct so far. This pass of the rule has a second part.".into(),
            _ if self.rule.is_some() => "What does the rule do first?".to_owned(),
            _ => String::new(),
        };
        explanation.map_or(Message::Plain(text), Message::Reason)
    }

    fn footer(&self) -> Footer {
        let Scene { maze, walker, counts, .. } = self.scene;
        let mut status = vec![count(counts.steps, "step")];
        status.extend(maze.costs().map(|_| format!("cost {}", counts.cost)));
        if let Some(rule) = &self.rule {
            let is_wrong = self.reply == Reply::Wrong;
            let title = if is_wrong { "Wrong key".into() } else { rule.config.name.to_string() };
            status.insert(0, title);
            status.push(count(self.wrong_keys, "wrong key"));
        }
        let follows_a_wall = self.follows_a_wall();
        status.push(if follows_a_wall { walker.to_string() } else { walker.position.to_string() });
        let is_over = self.is_over();
        let controls = match (is_over, follows_a_wall) {
            (true, _) => "The walk is over · Enter shows your result",
            (false, true) => "↑ forward · ← turn left · → turn right · q quit",
            (false, false) => "arrow keys move · q quit",
        };
        let (status, controls) = (status.join(" · "), controls.to_owned());
        Footer { status, message: self.message(), controls, steps: counts.steps, is_over }
    }
}

fn next_pose(rule: &mut Replay) -> Option<Pose> {
    rule.advance().map(|_| rule.scene.walker)
}

impl Interactive for Game<'_> {
    fn draw(&mut self, window: Size) -> Vec<String> {
        let walker = match self.reply {
            _ if self.has_arrived() => GOOD,
            Reply::Wrong | Reply::Wall(_) => BAD,
            _ => TRAIL,
        };
        let board = Board { scene: &self.scene, walker };
        let mut frame = ScreenFrame::new(board, window, self.corner, self.colours);
        frame.scroll_to(self.scene.walker.position);
        self.corner = frame.corner;
        frame.lines(self.footer())
    }

    /// At the end an arrow does nothing, since the user may still be holding it down.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        let arrow = match key {
            KeyCode::Up => Direction::North,
            KeyCode::Right => Direction::East,
            KeyCode::Down => Direction::South,
            KeyCode::Left => Direction::West,
            _ if self.is_over() => return ControlFlow::Break(()),
            _ => return ControlFlow::Continue(()),
        };
        if !self.is_over() {
            self.reply = self.try_step(self.step_for(arrow));
            self.wrong_keys += usize::from(self.reply == Reply::Wrong);
        }
        ControlFlow::Continue(())
    }
}
