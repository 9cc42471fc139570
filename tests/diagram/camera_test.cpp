#include "app/diagram/model/camera.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <random>

namespace pushback {

TEST_CASE("a pixel's ray leads back to the pixel, in every view and far from the origin", "[camera]") {
    std::mt19937 random(7);
    std::uniform_real_distribution<double> unit(0, 1);
    for (const View view : {View::perspective, View::top, View::side, View::two_d}) {
        for (int i = 0; i < 50; ++i) {
            Camera camera = make_camera(view, {800, 500});
            camera.target = Vec3(1e6, 30, -1e6) * unit(random);
            camera.span = 0.05 + 40 * unit(random);
            camera.orbit({2000 * unit(random), 400 * unit(random) - 200});
            const Vec2 pixel(800 * unit(random), 500 * unit(random));
            const Vec3 point = camera.ray(pixel).on_plane(camera.target, camera.forward()).value();
            CHECK(glm::distance(camera.project(point).value(), pixel) < 1e-3);
            camera.zoom(1.7, pixel);
            CHECK(glm::distance(camera.project(point).value(), pixel) < 1e-3);
            camera.pan({30, -20});
            CHECK(glm::distance(camera.project(point).value(), pixel + Vec2(30, -20)) < 1e-3);
        }
    }
}

TEST_CASE("the views point their axes the documented way", "[camera]") {
    const auto seen = [](View view, const Vec3& point) {
        return make_camera(view, {100, 100}).project(point).value();
    };
    CHECK(seen(View::top, {1, 7, 2}) == Vec2(60, 70));
    CHECK(seen(View::side, {1, 2, 7}) == Vec2(60, 30));
    CHECK(seen(View::two_d, {1, 2, 0}) == Vec2(60, 70));
    const Camera camera = make_camera(View::perspective, {100, 100});
    CHECK_FALSE(camera.project(camera.eye() - camera.forward()));
}

TEST_CASE("framing holds a whole region and fills the picture with it", "[camera]") {
    const Aabb region{{1e6, 0, -3}, {1e6 + 30, 2, 4}};
    for (const View view : {View::perspective, View::top, View::side}) {
        Camera camera = make_camera(view, {400, 600});
        camera.frame(region, 1.1);
        double widest = 0;
        for (int i = 0; i < 8; ++i) {
            const Vec2 share = camera.project(box_corner(region, i)).value() / camera.size * 2.0 - 1.0;
            widest = std::max({widest, std::abs(share.x), std::abs(share.y)});
        }
        CHECK(widest < 1);
        CHECK(widest > 0.85);
    }
}

TEST_CASE("looking around keeps the eye where it is", "[camera]") {
    Camera camera = make_camera(View::perspective, {400, 300});
    const Camera before = camera;
    camera.look({120, -40});
    CHECK(glm::distance(camera.eye(), before.eye()) < 1e-9);
    CHECK(glm::dot(camera.forward(), before.forward()) < 0.99);
}

} // namespace pushback
