//! The earliest instalment from which each thing can be reached.

use std::collections::VecDeque;

pub struct Graph {
    instalments: usize,
    /// The instalment before which a node is closed.
    gates: Vec<usize>,
    pub edges: Vec<Vec<usize>>,
    /// Nodes that are reached from outside, each with the instalment from which it may be.
    pub roots: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub struct Reach {
    pub instalment: usize,
    pub from: Option<usize>,
}

impl Graph {
    pub fn new(instalments: usize) -> Self {
        Self { instalments, gates: Vec::new(), edges: Vec::new(), roots: Vec::new() }
    }

    pub fn add(&mut self, gate: usize) -> usize {
        self.gates.push(gate);
        self.edges.push(Vec::new());
        self.gates.len() - 1
    }

    /// What nothing reaches goes last.
    pub fn reach(&self) -> Vec<Reach> {
        let mut found = vec![None; self.gates.len()];
        let mut waiting = vec![VecDeque::new(); self.instalments];
        for &(node, instalment) in &self.roots {
            waiting[instalment.max(self.gates[node])].push_back((node, None));
        }
        for instalment in 0..self.instalments {
            while let Some((node, from)) = waiting[instalment].pop_front() {
                if found[node].is_none() {
                    found[node] = Some(Reach { instalment, from });
                    for &next in &self.edges[node] {
                        waiting[instalment.max(self.gates[next])].push_back((next, Some(node)));
                    }
                }
            }
        }
        let last = Reach { instalment: self.instalments - 1, from: None };
        found.into_iter().map(|reach| reach.unwrap_or(last)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_holds_back_only_what_has_no_earlier_way_in() {
        let mut graph = Graph::new(3);
        let [frame, gate, behind, shared, panel] = [0, 2, 0, 0, 0].map(|gate| graph.add(gate));
        graph.edges[frame] = vec![gate];
        graph.edges[gate] = vec![behind, shared, frame];
        graph.edges[panel] = vec![shared, gate];
        graph.roots = vec![(panel, 1), (frame, 0)];
        let instalments: Vec<_> = graph.reach().iter().map(|reach| reach.instalment).collect();
        assert_eq!(instalments, [0, 2, 2, 1, 1]);
    }
}
