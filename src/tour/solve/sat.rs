//! The SAT solver, held to a [`Budget`] and to a number of conflicts.

use crate::{Budget, GaveUp};
use batsat::SolverInterface;

/// A variable, from 1, or its negation.
pub type Literal = i32;

pub enum Answer {
    Satisfied,
    Unsatisfiable,
    Undecided,
}

struct Watch(Budget, u64, std::cell::Cell<u32>);

impl cadical::Callbacks for Watch {
    fn terminate(&mut self) -> bool {
        self.0.check().is_err()
    }
}
impl batsat::Callbacks for Watch {
    fn on_new_clause(&mut self, _: &[batsat::Lit], _: batsat::ClauseKind) {
        self.1 = self.1.saturating_sub(1);
    }
    fn stop(&self) -> bool {
        self.2.set(self.2.get() + 1);
        self.1 == 0
    }
}

pub struct Sat {
    solver: cadical::Solver<Watch>,
    bat: Option<batsat::Solver<Watch>>,
    variables: Literal,
}

impl Sat {
    pub fn new(budget: &Budget) -> Self {
        let mut solver = match std::env::var("CFG") {
            Ok(c) => cadical::Solver::with_config(&c).unwrap(),
            _ => cadical::Solver::new(),
        };
        solver.set_callbacks(Some(Watch(budget.clone(), 0, 0.into())));
        let bat = (super::knob("BAT", 0) == 1)
            .then(|| batsat::Solver::new(Default::default(), Watch(budget.clone(), 0, 0.into())));
        Self { solver, bat, variables: 0 }
    }

    pub fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        if let Some(bat) = &mut self.bat {
            let mut c = literals
                .into_iter()
                .map(|l| batsat::Lit::new(bat.var_of_int(l.unsigned_abs()), l > 0))
                .collect();
            bat.add_clause_reuse(&mut c);
            return;
        }
        self.solver.add_clause(literals);
    }

    pub fn exactly_one(&mut self, literals: &[Literal]) {
        self.clause(literals.iter().copied());
        self.at_most_one(literals);
    }

    /// Long lists are laid out as a table, of which one row and one column may be used.
    fn at_most_one(&mut self, literals: &[Literal]) {
        if literals.len() <= 12 {
            for (index, &a) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&b| self.clause([-a, -b]));
            }
            return;
        }
        let width = literals.len().isqrt();
        let columns: Vec<Literal> = (0..width).map(|_| self.variable()).collect();
        let rows: Vec<Literal> = literals.chunks(width).map(|_| self.variable()).collect();
        for (index, &literal) in literals.iter().enumerate() {
            self.clause([-literal, rows[index / width]]);
            self.clause([-literal, columns[index % width]]);
        }
        self.at_most_one(&rows);
        self.at_most_one(&columns);
    }

    pub fn exactly_two(&mut self, literals: &[Literal]) {
        self.clause(literals.iter().copied());
        for &spared in literals {
            self.clause(literals.iter().copied().filter(|&other| other != spared));
        }
        if literals.len() <= 8 {
            for (i, &a) in literals.iter().enumerate() {
                for (j, &b) in literals[..i].iter().enumerate() {
                    literals[..j].iter().for_each(|&c| self.clause([-a, -b, -c]));
                }
            }
            return;
        }
        // Whether one, and whether two, of the literals so far are true.
        let (mut one, mut two) = (self.variable(), self.variable());
        for &literal in literals {
            let (next_one, next_two) = (self.variable(), self.variable());
            self.clause([-literal, -two]);
            self.clause([-literal, next_one]);
            self.clause([-literal, -one, next_two]);
            self.clause([-one, next_one]);
            self.clause([-two, next_two]);
            (one, two) = (next_one, next_two);
        }
    }

    pub fn solve(&mut self, conflicts: u64, budget: &Budget) -> Result<Answer, GaveUp> {
        if let Some(bat) = &mut self.bat {
            bat.cb_mut().1 = conflicts;
            let r = bat.solve_limited(&[]);
            budget.check()?;
            return Ok(if r == batsat::lbool::TRUE {
                Answer::Satisfied
            } else if r == batsat::lbool::FALSE {
                Answer::Unsatisfiable
            } else {
                Answer::Undecided
            });
        }
        let limit = conflicts.try_into().unwrap_or(i32::MAX);
        self.solver.set_limit("conflicts", limit).expect("CaDiCaL has this limit");
        match self.solver.solve() {
            Some(true) => Ok(Answer::Satisfied),
            Some(false) => Ok(Answer::Unsatisfiable),
            None => budget.check().map(|()| Answer::Undecided),
        }
    }

    /// The value of `literal` after [`Answer::Satisfied`], until a clause is added.
    pub fn is_true(&self, literal: Literal) -> bool {
        if let Some(bat) = &self.bat {
            return bat.get_model()[literal as usize] == batsat::lbool::TRUE;
        }
        self.solver.value(literal) == Some(true)
    }
}
