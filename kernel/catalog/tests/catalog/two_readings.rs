//! Inputs that people type with another meaning than the plain one are refused.

use serde_json::json;

use crate::support::{error, verified};

#[test]
fn each_is_refused_with_its_cause() {
    for (id, payload, cause) in [
        ("sequence.compute.differences", json!({"terms": "1,250, 2,500, 5,100"}), "or thousands"),
        ("sequence.compute.differences", json!({"terms": "1,000"}), "or thousands"),
        ("analysis.decide.inequality", json!({"inequality": "(2+3)!=121"}), "could be a factorial"),
        ("analysis.decide.inequality", json!({"inequality": "2 ³√8 == 4"}), "index of a root"),
        ("probability.compute.gaussian_moment", json!({"polynomial": "(x + I*y)^2"}), "imaginary unit"),
        ("probability.compute.event_probability", json!({"distribution": "d6", "event": ["1-3"]}), "interval"),
        ("poset.compute.height", json!({"poset": "0 < a, b < 1"}), "two chains"),
        ("group.compute.order", json!({"generators": ["(123)(9,10)"]}), "one point or several"),
        ("expression.evaluate", json!({"expression": "order([[0, 1, 2, 3]])"}), "a cycle or the identity"),
        ("expression.evaluate", json!({"expression": "determinant({{1, 2}, {4, 3}})"}), "order of this argument"),
        ("expression.evaluate", json!({"expression": "height([{2, 1}, {2, 3}])"}), "order of this argument"),
        ("claim.verify", json!({"claim": "forall n in naturals is_prime(n)"}), "has no `:`"),
    ] {
        let text = error(id, payload);
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn their_plain_neighbours_are_read() {
    for (id, payload, value) in [
        ("poset.compute.height", json!({"poset": "0 < a; b < 1"}), "2"),
        ("poset.compute.height", json!({"poset": "0 < a, a < 1"}), "3"),
        ("group.compute.order", json!({"generators": ["(1,2,3,4,5,6,7,8,9)(10)"]}), "9"),
        ("expression.evaluate", json!({"expression": "size(subgraph(complete(5), {4, 0, 2}))"}), "3"),
        ("expression.evaluate", json!({"expression": "len(differences(\"100,200,400\"))"}), "2"),
    ] {
        assert_eq!(verified(id, payload)["value"], value);
    }
}
