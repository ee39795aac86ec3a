//! Fills in the schema, once the rest of a game is compiled.

use std::rc::Rc;

use super::Lowerer;
use crate::base::grid::CellSet;
use crate::base::value::{Type, Value};
use crate::compiler::{ActionRow, KindLegend, Region, Schema, Variable};
use crate::lang::check::typed::{Board, Legend};

impl Lowerer<'_> {
    pub(super) fn schema(&mut self) -> Schema {
        let rules = self.rules;
        Schema {
            players: self.layout.seat_names.clone(),
            homes: self.regions(&rules.seats, &self.homes, |_| false),
            terrains: self.regions(&rules.terrains, &self.terrains, |terrain| {
                !self.terrains_in_play.contains(&terrain)
            }),
            teams: rules.teams.clone(),
            kinds: (rules.kinds.iter().zip(&self.member_homes))
                .map(|(declared, homes)| KindLegend {
                    kind: declared.kind.clone(),
                    homes: self.regions(&declared.members, homes, |_| false),
                })
                .collect(),
            appearance: rules.appearance.clone(),
            needs_every_row: rules.needs_every_row.clone(),
            params: (0..rules.params.len()).map(|index| self.named_param(index)).collect(),
            variables: (0..rules.variables.len()).map(|number| self.variable(number)).collect(),
            rows: self.action_rows(),
            priorities: rules.priorities.iter().map(|name| name.text().to_owned()).collect(),
            turns_alternate: rules.alternate,
            steps_per_round: self.steps_per_round,
            has_score: rules.score.is_some(),
            has_on_illegal: rules.on_illegal.is_some(),
            geometry: self.geometry(),
            drawing: if let Some(Board::Picture(picture)) = &rules.board {
                Some(picture.clone())
            } else {
                None
            },
        }
    }

    fn regions(
        &self,
        legends: &[Legend],
        cells: &[Rc<CellSet>],
        is_only_for_start: impl Fn(usize) -> bool,
    ) -> Vec<Region> {
        let region = |(index, (legend, cells)): (usize, (&Legend, &Rc<CellSet>))| Region {
            name: legend.name.text().to_owned(),
            characters: legend.characters.clone(),
            is_only_for_start: is_only_for_start(index),
            declaration: legend.name.clone(),
            indices: CellSet::clone(cells),
            geometry: self.geometry(),
        };
        legends.iter().zip(cells).enumerate().map(region).collect()
    }

    fn named_param(&mut self, index: usize) -> (String, Value) {
        let (param, constant) = (&self.rules.params[index], self.params[index].clone());
        (param.name.clone(), self.value_of(&constant, &param.value.ty))
    }

    fn variable(&self, number: usize) -> Variable {
        let (declared, bounds) = (&self.rules.variables[number], self.layout.variables[number].array.values);
        let is_number = declared.ty == Type::Int;
        Variable {
            name: declared.name.text().to_owned(),
            ty: declared.ty.clone(),
            dimensions: self.dimensions[number].clone(),
            count: self.count_along(&self.dimensions[number]),
            min: (is_number && bounds.low > i64::MIN).then_some(bounds.low),
            max: (is_number && bounds.high < i64::MAX).then_some(bounds.high),
            is_fixed: self.known[number].iter().all(Option::is_some),
            number,
            key_bounds: self.layout.key_bounds[number]
                .iter()
                .map(|bounds| (bounds.low, bounds.high))
                .collect(),
        }
    }

    fn action_rows(&self) -> Vec<ActionRow> {
        let (mut rows, mut first) = (Vec::new(), 0);
        for (declared, row) in self.rules.rows.iter().zip(&self.table.rows) {
            let routine = &self.rules.routines[declared.routine];
            let count: usize = row.choices.iter().map(|choice| choice.universe.len()).product();
            rows.push(ActionRow {
                name: declared.name.text().to_owned(),
                family: self.rules.routines[routine.family].name.text().to_owned(),
                owners: (0..self.layout.seats()).filter(|&seat| row.is_owned_by(seat)).collect(),
                priority: routine.priority.unwrap_or(0),
                choices: row
                    .choices
                    .iter()
                    .map(|choice| (choice.name.text().to_owned(), choice.ty.clone()))
                    .collect(),
                numbers: first..first + count,
                declaration: declared.name.clone(),
            });
            first += count;
        }
        rows
    }
}
