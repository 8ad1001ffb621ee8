use glass_kit::canvas::Shape;

use super::*;
use crate::field::{CENTRE, SCREEN};

impl Bench {
    /// Where each glowing line of this colour starts.
    fn corners(&mut self, pen: Pen) -> Vec<Vec2> {
        let picture = self.picture();
        let marks =
            picture.marks().iter().filter(|mark| mark.pen.ink == pen.ink && mark.pen.glow > 0.0);
        marks
            .filter_map(|mark| match mark.shape {
                Shape::Line { from, .. } => Some(from),
                _ => None,
            })
            .collect()
    }
}

#[test]
fn things_on_a_seam_are_drawn_on_both_sides_and_in_all_four_corners() {
    let sides = [vec2(0.0, 300.0), vec2(1280.0, 300.0)];
    let corners = [Vec2::ZERO, vec2(1280.0, 0.0), vec2(0.0, 720.0), SCREEN.max];
    let cases = [
        (vec2(1.0, 300.0), &sides[..]),
        (vec2(1279.0, 300.0), &sides),
        (vec2(1.0, 1.0), &corners),
        (vec2(1279.0, 719.0), &corners),
    ];
    for (at, places) in cases {
        let mut bench = Bench::quiet("arcade", &[]);
        bench.meteor(Meteor::Medium, at, Vec2::ZERO);
        bench.put_ship(at, Vec2::ZERO);
        for pen in [Meteor::Medium.pen(), CYAN] {
            let drawn = bench.corners(pen);
            for place in places {
                let near = drawn.iter().filter(|corner| corner.distance(*place) < 26.0);
                assert_eq!(near.count(), 8, "{pen:?} at {at}, seen from {place}");
            }
        }
    }
}

#[test]
fn outlines_differ_and_keep_close_to_their_hit_circles() {
    let at = CENTRE + Vec2::X * 300.0;
    let mut bench = Bench::quiet("arcade", &[]);
    for meteor in [Meteor::Big, Meteor::Medium, Meteor::Small] {
        let mut outlines = Vec::new();
        for _ in 0..50 {
            bench.remove::<Meteor>();
            bench.meteor(meteor, at, Vec2::ZERO);
            let mut rim = bench.corners(meteor.pen());
            rim.retain(|corner| corner.distance(at) < 100.0);
            assert!(rim.len() >= 6 && !outlines.contains(&rim));
            for (from, to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
                for point in [*from, from.midpoint(*to)] {
                    let error = (point.distance(at) - meteor.radius()).abs();
                    assert!(error < 2.0 + 0.16 * meteor.radius(), "{meteor:?} is {error} off");
                }
            }
            outlines.push(rim);
        }
    }
}

#[test]
fn a_meteor_out_of_sight_is_pointed_at() {
    let mut bench = Bench::quiet("classic", &[]);
    bench.meteor(Meteor::Medium, vec2(-70.0, 300.0), Vec2::ZERO);
    let drawn = bench.corners(Meteor::Medium.pen());
    assert!(!drawn.is_empty());
    assert!(drawn.iter().all(|at| SCREEN.contains(*at) && at.distance(vec2(0.0, 300.0)) < 20.0));
}

#[test]
fn the_fullest_field_stays_within_2500_marks() {
    for (mode, size) in [("classic", 10), ("arcade", 11)] {
        let mut bench = Bench::quiet(mode, &[]);
        let mut random = Random::new(1);
        for _ in 0..9 * size {
            bench.meteor(Meteor::Small, random.place(SCREEN), Vec2::ZERO);
        }
        assert!((1000..2500).contains(&bench.picture().marks().len()));
    }
}

#[test]
fn both_modes_draw_the_wrap_field_and_the_safe_square() {
    for mode in MODES {
        let bench = Bench::ready(mode, 1, &[]);
        for name in ["wrap field", "safe square"] {
            let mut canvas = Canvas::new(SCREEN.max, Placement::IDENTITY);
            bench.draw_overlay(name, &mut canvas);
            assert!(
                canvas
                    .texts()
                    .any(|(text, area, _)| text.starts_with(name) && SCREEN.contains(area.max))
            );
        }
    }
}
