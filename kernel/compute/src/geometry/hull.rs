//! Andrew's monotone chain, after Akl and Toussaint's filter.

use jacobian_values::geometry::Point;
use jacobian_values::{Arrange, Budget, Stop};

use super::sites::{Site, Sites};

/// The places of the vertices, anticlockwise from the lexicographically least.
pub fn convex_hull(points: &[Point], budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (sites, all) = Sites::new(points, budget)?;
    let mut outer = if all.len() > 64 { outer_sites(&sites, &all)? } else { all };
    outer.arrange_by(|left, right| sites.order(left, right));
    outer.dedup_by(|right, left| sites.order(left, right).is_eq());
    if outer.len() < 3 {
        return Ok(outer.iter().map(|site| site.index).collect());
    }
    let mut hull = Vec::new();
    for _lower_then_upper in 0..2 {
        let mut chain = Vec::<&Site>::new();
        for site in &outer {
            budget.work(30)?;
            while let [.., before, last] = chain[..]
                && sites.turn(before, last, site)? <= 0
            {
                chain.pop();
            }
            chain.push(site);
        }
        hull.extend(chain[..chain.len() - 1].iter().map(|site| site.index));
        outer.reverse();
    }
    Ok(hull)
}

/// Drops what is strictly left of every edge of a ring of far points. That is inside the hull however they were chosen.
fn outer_sites(sites: &Sites, all: &[Site]) -> Result<Vec<Site>, Stop> {
    let (mut ring, mut reaches) = (vec![all[0]; 8], [f64::NEG_INFINITY; 8]);
    for site @ &Site { x, y, .. } in all {
        for (at, reach) in [x, x + y, y, y - x, -x, -x - y, -y, x - y].into_iter().enumerate() {
            if reach > reaches[at] {
                (ring[at], reaches[at]) = (*site, reach);
            }
        }
    }
    ring.push(ring[0]);
    ring.dedup_by_key(|site| site.index);
    let mut outer = Vec::new();
    for site in all {
        sites.budget.work(50)?;
        let mut is_inside = ring.len() > 1;
        for edge in ring.windows(2) {
            is_inside = is_inside && sites.turn(&edge[0], &edge[1], site)? > 0;
        }
        if !is_inside {
            outer.push(*site);
        }
    }
    Ok(outer)
}
