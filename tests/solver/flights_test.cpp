// Stairs and ramps against the boxes and the hull that they stand for.
#include "core/geometry/flights.hpp"
#include "tests/support/flight_courses.hpp"
#include "tests/support/scenario.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback::test {

TEST_CASE("stairs and ramps answer every query as their boxes and hull do", "[flights]") {
    Dice dice(1);
    int hits = 0;
    for (int round = 0; round < 1000; ++round) {
        INFO("round " << round);
        Object flight = random_flight(dice, round % 2 == 0 ? ShapeKind::stairs : ShapeKind::ramp);
        flight.position = dice.within(1);
        flight.rotation = dice.within(180);
        const Shape probe = dice.shape(dice.one_of({ShapeKind::sphere, ShapeKind::capsule, ShapeKind::box}));
        const Pose from = dice.pose(3);
        const Vec3 move = dice.within(1) - from.position;
        std::vector<Collider> parts;
        double gap = HUGE_VAL;
        Aabb box{flight.position, flight.position};
        for (const Object& part : loose_parts(flight)) {
            parts.push_back({part.shape, part.pose()});
            gap = std::min(gap, separation(probe, from, part.shape, part.pose()).distance);
            const Aabb own = bounds(part.shape, part.pose());
            box = {glm::min(box.min, own.min), glm::max(box.max, own.max)};
        }
        REQUIRE(separation(probe, from, flight.shape, flight.pose()).distance == gap);
        REQUIRE(glm::distance(bounds(flight.shape, flight.pose()).min, box.min) < 1e-12);
        REQUIRE(glm::distance(bounds(flight.shape, flight.pose()).max, box.max) < 1e-12);

        const World whole({{flight.shape, flight.pose()}});
        const World loose(parts);
        const auto same = [&](const std::optional<WorldHit>& a, const std::optional<WorldHit>& b) {
            REQUIRE(a.has_value() == b.has_value());
            if (!a || !b) return;
            ++hits;
            REQUIRE(a->time == b->time);
            REQUIRE(a->contact.normal == b->contact.normal);
            REQUIRE(std::max(a->contact.triangle, 0) == static_cast<int>(b->collider));
        };
        same(whole.cast_shape(probe, from, move), loose.cast_shape(probe, from, move));
        same(whole.cast_line(from.position, from.position + move),
             loose.cast_line(from.position, from.position + move));
        REQUIRE(whole.overlaps(probe, from).size() == loose.overlaps(probe, from).size());
    }
    CHECK(hits > 500);
}

TEST_CASE("each method takes the same path over stairs and ramps as over their parts", "[flights]") {
    Dice dice(2);
    int climbed = 0;
    for (int round = 0; round < 160; ++round) {
        INFO("round " << round);
        Object flight = random_flight(dice, round % 3 > 0 ? ShapeKind::stairs : ShapeKind::ramp);
        const Method method =
            std::array{Method::sweep, Method::iterate, Method::single_pass, Method::near_walls}.at(round % 4);
        if (round % 5 == 0) set_drifting(flight);
        const Shape body = dice.one_of({Shape::make_capsule(0.3, 1.8), Shape::make_box({0.6, 1.8, 0.6})});
        std::vector<Simulation> runs;
        for (Scene& scene : flight_courses(dice, flight)) {
            scene.movers[0].solver.method = method;
            scene.movers[0].shape = body;
            runs.emplace_back(scene);
        }

        bool stood = false;
        for (; !runs[0].finished(); runs[0].step(), runs[1].step()) {
            const MoverState& state = runs[0].frame().movers[0].state;
            INFO("frame " << runs[0].frame().number);
            REQUIRE(state.position == runs[1].frame().movers[0].state.position);
            stood = stood || state.support.collider == 1;
        }
        climbed += stood ? 1 : 0;
    }
    CHECK(climbed > 100);
}

TEST_CASE("the drawn surface of stairs and ramps is closed, and holds their volume", "[flights]") {
    for (const int steps : {0, 1, 2, 7, most_steps}) {
        const Vec3 size(3, 2, 1.5);
        const TriangleMesh mesh =
            flight_surface(steps > 0 ? Shape::make_stairs(size, steps) : Shape::make_ramp(size));
        double volume = 0;
        const Vec3 apex(5, 7, 11); // from here, a face that is missing or turned over changes the sum
        for (const auto& [a, b, c] : mesh.triangles)
            volume += glm::dot(mesh.vertices[a] - apex,
                               glm::cross(mesh.vertices[b] - apex, mesh.vertices[c] - apex)) /
                      6;
        CHECK(volume == Approx(9 * (steps > 0 ? (steps + 1.0) / steps : 1) / 2));
    }
}

TEST_CASE("stairs and ramps are read, saved and checked", "[flights]") {
    const auto scene_of = [](const std::string& list, const std::string& keys) {
        return parse_scene(scene_with('"' + list + R"(": [{"id": "a", "size": [3, 1, 2], )" + keys + "}]"));
    };
    const Scene stairs = scene_of("objects", R"("shape": "stairs", "steps": 7)");
    CHECK(stairs.objects[0].shape == Shape::make_stairs({3, 1, 2}, 7));
    CHECK(parse_scene(scene_text(stairs)) == stairs);
    CHECK(scene_of("objects", R"("shape": "ramp")").objects[0].shape == Shape::make_ramp({3, 1, 2}));
    for (const char* keys : {R"("shape": "stairs")", R"("shape": "stairs", "steps": 0)",
                             R"("shape": "stairs", "steps": 257)", R"("shape": "ramp", "steps": 2)"})
        CHECK(mentions(input_error_of([&] { scene_of("objects", keys); }), "steps"));
    CHECK(mentions(input_error_of([&] { scene_of("movers", R"("shape": "ramp")"); }), "shape"));
}

} // namespace pushback::test
