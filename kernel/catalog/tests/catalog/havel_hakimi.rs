use serde_json::json;

use crate::support::{refuses, rounds, verified};

#[test]
fn the_residue_is_what_plain_steps_leave() {
    for mut random in rounds(20) {
        let (order, density) = (random.usize(..50), random.u8(..));
        let edges: Vec<_> =
            (0..order).flat_map(|v| (0..v).map(move |u| [u, v])).filter(|_| random.u8(..) < density).collect();
        let mut degrees = vec![0; order];
        edges.iter().flatten().for_each(|end| degrees[*end] += 1);
        degrees.sort();
        while let Some(largest) = degrees.pop_if(|largest| *largest > 0) {
            degrees.iter_mut().rev().take(largest).for_each(|degree| *degree -= 1);
            degrees.sort();
        }
        let found = verified("graph.compute.residue", json!({"graph": {"vertices": order, "edges": edges}}));
        assert_eq!(found["value"], degrees.len().to_string());
        assert_eq!(found.get("steps").is_some(), order <= 40);
    }
}

#[test]
fn forged_reductions_are_refused() {
    let forged = |answer, reason| refuses("graph.residue", json!({"graph": "path(3)"}), answer, json!({}), reason);
    forged(json!({"value": 1}), "number of zeros");
    forged(json!({"value": 2, "steps": [[2, 1, 1], [1, 1]]}), "step is wrong");
    forged(json!({"value": 2, "steps": [[2, 1, 1], [0, 0], [0]]}), "go on");
}
