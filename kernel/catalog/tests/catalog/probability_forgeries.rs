use serde_json::{Value as Json, json};

use crate::support::refuses;

fn forged(object: &str, input: Json, value: Json, reason: &str) {
    refuses(&format!("probability.{object}"), input, json!({"value": value}), json!({}), reason);
}

#[test]
fn one_distribution() {
    let event = json!({"distribution": "binomial(2, 1/2)", "event": "x > 0"});
    forged("event_probability", event.clone(), json!("2/3"), "sum over the outcomes");
    forged("moment", json!({"distribution": "d2", "order": 2, "central": true}), json!("5/2"), "sum over the outcomes");
    forged("conditional", event.clone(), Json::Null, "positive probability");
    forged("conditional", event.clone(), json!([[0, "2/3"], [2, "1/3"]]), "not those of the event");
    forged("conditional", event, json!("d2"), "probability is another");
    let mapped = json!({"distribution": "discrete_uniform(-1, 1)", "map": "x^2"});
    forged("pushforward", mapped.clone(), json!([[1, 1]]), "left out");
    forged("pushforward", mapped.clone(), json!("bernoulli(1/2)"), "probability is another");
    forged("pushforward", mapped, json!([[0, "1/4"], [1, "1/2"], [2, "1/4"]]), "probability is another");
}

#[test]
fn sums() {
    let coins = json!({"left": "d2", "right": "d2"});
    forged("convolution", coins.clone(), json!("binomial(2, 1/2)"), "not the sums");
    forged("convolution", coins, json!("discrete_uniform(2, 4)"), "probability is another");
    for value in ["binomial(2, 1/2)", "discrete_uniform(2, 4)", "3d2"] {
        forged("convolution_power", json!({"distribution": "d2", "n": 2}), json!(value), "not the power");
    }
    forged("convolution_power", json!({"distribution": "d2", "n": 0}), json!("d1"), "not the power");
}

#[test]
fn gaussian() {
    let product = |covariance| json!({"polynomial": "x*y", "covariance": covariance});
    forged("gaussian_moment", product(json!([[2, 1], [1, 2]])), json!(0), "expected value is another");
    forged("gaussian_moment", product(json!([[1, 2], [2, 1]])), json!(2), "variance would be negative");
    forged("gaussian_moment", product(json!([[0, 1], [1, 0]])), json!(1), "constant would be correlated");
}

#[test]
fn reliability() {
    let chance = |value, edges: &[u32], reason| {
        let input = json!({"graph": "K3", "probability": "1/2"});
        refuses("probability.reliability", input, json!({"value": value}), json!({"edges": edges}), reason);
    };
    chance("1/4", &[0, 1, 2], "probability is another");
    chance("1/4", &[0, 1], "each edge once");
    chance("3/8", &[0, 1, 1], "each edge once");
    let polynomial = |value, reason| {
        let (input, order) = (json!({"graph": "K2"}), json!({"edges": [0]}));
        refuses("probability.reliability_polynomial", input, json!({"value": value}), order, reason);
    };
    polynomial("1 - p", "polynomial is another");
    polynomial("q", "variable");
    polynomial("16", "out of range");
    polynomial("p/2", "out of range");
    polynomial("p^4000000000", "out of range");
}
