// A program written against release 0.1.0. It names all that the public headers of that release declare, with
// the types that they had. It must build and run against every later release, so it is never edited.
#include <pushback/flat.hpp>
#include <pushback/geometry.hpp>
#include <pushback/hazard.hpp>
#include <pushback/input_error.hpp>
#include <pushback/phrase.hpp>
#include <pushback/presentation.hpp>
#include <pushback/queries.hpp>
#include <pushback/scene.hpp>
#include <pushback/simulation.hpp>
#include <pushback/solver.hpp>
#include <pushback/world.hpp>
#include <pushback/zones.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

using namespace pushback;

namespace {

template <class... Values>
constexpr bool counts_from_zero(Values... values) {
    int next = 0;
    return ((static_cast<int>(values) == next++) && ...);
}

template <class Owner, class... Types>
constexpr bool has_members(std::type_identity_t<Types> Owner::*... /*members*/) {
    return std::is_aggregate_v<Owner>;
}

/// Picks the function of this type, and makes the linker find it.
template <class Function>
void links(Function* function) {
    [[maybe_unused]] const volatile auto kept = function;
}

template <class Function, class Owner>
void links(Function Owner::* method) {
    [[maybe_unused]] const volatile auto kept = method;
}

static_assert(has_members<Phrase, std::string, std::vector<std::string>>(&Phrase::pattern, &Phrase::values));
static_assert(std::is_same_v<Vec2, glm::dvec2>);
static_assert(has_members<FlatRect, double, double, double, double>(&FlatRect::left, &FlatRect::top,
                                                                    &FlatRect::right, &FlatRect::bottom));
static_assert(has_members<FlatItem, std::string, Vec2, bool>(&FlatItem::id, &FlatItem::position,
                                                             &FlatItem::locked));
static_assert(has_members<Insets, int, int, int, int>(&Insets::left, &Insets::top, &Insets::right,
                                                      &Insets::bottom));
static_assert(has_members<SpriteImage, int, int, std::vector<std::uint32_t>>(&SpriteImage::width,
                                                                             &SpriteImage::height,
                                                                             &SpriteImage::pixels));
static_assert(has_members<SpriteSource, std::string, std::shared_ptr<const SpriteImage>>(
    &SpriteSource::file, &SpriteSource::image));
static_assert(counts_from_zero(SpriteArt::block, SpriteArt::ship, SpriteArt::rock, SpriteArt::runner,
                               SpriteArt::bush, SpriteArt::cloud));
static_assert(counts_from_zero(BallTest::rectangle, BallTest::circle));
static_assert(counts_from_zero(PixelTest::off, PixelTest::region, PixelTest::mask));
static_assert(has_members<SpriteKey, int, Vec2>(&SpriteKey::frame, &SpriteKey::velocity));
static_assert(has_members<Sprite, int, int, SpriteArt, SpriteSource, Insets, double, bool, bool, bool,
                          BallTest, double, PixelTest, std::vector<SpriteKey>>(
    &Sprite::width, &Sprite::height, &Sprite::art, &Sprite::source, &Sprite::insets, &Sprite::speed,
    &Sprite::sideways_only, &Sprite::goes_home, &Sprite::scenery, &Sprite::ball_test, &Sprite::radius,
    &Sprite::pixel_test, &Sprite::input));
static_assert(has_members<Ball, double, Vec2, double, double>(&Ball::radius, &Ball::velocity, &Ball::gravity,
                                                              &Ball::bounce));
static_assert(counts_from_zero(FighterKind::player, FighterKind::player_helper, FighterKind::helper));
static_assert(counts_from_zero(Posture::stand, Posture::crouch, Posture::air, Posture::lie));
static_assert(counts_from_zero(Facing::right, Facing::left));
static_assert(counts_from_zero(Stick::none, Stick::left, Stick::right));
static_assert(counts_from_zero(PushRules::win, PushRules::v1_0));
static_assert(has_members<Widths, double, double>(&Widths::front, &Widths::back));
static_assert(has_members<ActionFrame, int, int, int, std::vector<FlatRect>, std::vector<FlatRect>>(
    &ActionFrame::group, &ActionFrame::image, &ActionFrame::ticks, &ActionFrame::hurt, &ActionFrame::attack));
static_assert(has_members<FighterAction, int, int, std::vector<ActionFrame>>(&FighterAction::number,
                                                                             &FighterAction::loop_start,
                                                                             &FighterAction::frames));
static_assert(
    has_members<FighterKey, int, std::optional<Stick>, std::optional<Posture>, bool, std::optional<int>,
                std::optional<Widths>, std::optional<Widths>, int, std::optional<bool>, std::optional<bool>,
                std::optional<bool>, std::optional<bool>, std::optional<bool>>(
        &FighterKey::frame, &FighterKey::walk, &FighterKey::posture, &FighterKey::jump, &FighterKey::action,
        &FighterKey::width, &FighterKey::edge_width, &FighterKey::width_frames, &FighterKey::control,
        &FighterKey::push, &FighterKey::auto_turn, &FighterKey::moves_camera, &FighterKey::screen_bound));
static_assert(has_members<Fighter, int, FighterKind, Facing, Posture, Widths, Widths, double, double, double,
                          double, double, double, double, std::optional<bool>, bool, bool, bool, Vec2,
                          std::string, std::vector<FighterAction>, std::vector<FighterKey>>(
    &Fighter::team, &Fighter::kind, &Fighter::facing, &Fighter::posture, &Fighter::ground, &Fighter::air,
    &Fighter::height, &Fighter::walk_forward, &Fighter::walk_back, &Fighter::jump_forward,
    &Fighter::jump_back, &Fighter::jump_up, &Fighter::gravity, &Fighter::push, &Fighter::auto_turn,
    &Fighter::moves_camera, &Fighter::screen_bound, &Fighter::box_scale, &Fighter::air_file,
    &Fighter::actions, &Fighter::input));
static_assert(has_members<FightStage, PushRules, double, double, double, double, double, double>(
    &FightStage::rules, &FightStage::camera, &FightStage::bound_left, &FightStage::bound_right,
    &FightStage::tension, &FightStage::margin_left, &FightStage::margin_right));
static_assert(has_members<FlatField, int, int>(&FlatField::width, &FlatField::height));
static_assert(has_members<FlatScene, FlatField, FightStage, std::vector<Sprite>, std::vector<Ball>,
                          std::vector<Fighter>>(&FlatScene::field, &FlatScene::stage, &FlatScene::sprites,
                                                &FlatScene::balls, &FlatScene::fighters));
static_assert(counts_from_zero(FlatKind::none, FlatKind::sprite, FlatKind::ball, FlatKind::fighter));
static_assert(has_members<FlatRef, FlatKind, int>(&FlatRef::kind, &FlatRef::index));
static_assert(has_members<SpriteFrame, Vec2, Vec2, FlatRef, int, bool, bool, Vec2>(
    &SpriteFrame::position, &SpriteFrame::velocity, &SpriteFrame::hit, &SpriteFrame::pixels,
    &SpriteFrame::disagree, &SpriteFrame::sent_home, &SpriteFrame::tested_at));
static_assert(has_members<BallFrame, Vec2, Vec2>(&BallFrame::position, &BallFrame::velocity));
static_assert(has_members<WidthOverride, Widths, int>(&WidthOverride::widths, &WidthOverride::frames));
static_assert(has_members<FighterFrame, Vec2, Vec2, Facing, Posture, Stick, Posture, int, int, bool, bool,
                          bool, bool, bool, bool, WidthOverride, WidthOverride, double, double, FlatRef>(
    &FighterFrame::position, &FighterFrame::velocity, &FighterFrame::facing, &FighterFrame::posture,
    &FighterFrame::stick, &FighterFrame::wanted, &FighterFrame::action, &FighterFrame::action_time,
    &FighterFrame::acting, &FighterFrame::control, &FighterFrame::push, &FighterFrame::auto_turn,
    &FighterFrame::moves_camera, &FighterFrame::screen_bound, &FighterFrame::width, &FighterFrame::edge_width,
    &FighterFrame::overrun, &FighterFrame::pushed, &FighterFrame::hit_by));
static_assert(has_members<FlatFrame, std::vector<SpriteFrame>, std::vector<BallFrame>,
                          std::vector<FighterFrame>, double>(&FlatFrame::sprites, &FlatFrame::balls,
                                                             &FlatFrame::fighters, &FlatFrame::camera));
static_assert(counts_from_zero(FlatStepKind::move, FlatStepKind::edge, FlatStepKind::bounce,
                               FlatStepKind::compare_x, FlatStepKind::compare_y, FlatStepKind::rectangles,
                               FlatStepKind::circle, FlatStepKind::pixels, FlatStepKind::disagree,
                               FlatStepKind::home, FlatStepKind::turn, FlatStepKind::camera,
                               FlatStepKind::condition, FlatStepKind::tie, FlatStepKind::push,
                               FlatStepKind::attack));
static_assert(counts_from_zero(FlatVerdict::none, FlatVerdict::yes, FlatVerdict::no));
static_assert(has_members<FlatStep, FlatStepKind, FlatVerdict, Phrase, FlatRef, FlatRef, Vec2, Vec2,
                          std::vector<FlatRect>, std::shared_ptr<const FlatFrame>>(
    &FlatStep::kind, &FlatStep::verdict, &FlatStep::phrase, &FlatStep::subject, &FlatStep::other,
    &FlatStep::from, &FlatStep::to, &FlatStep::lit, &FlatStep::state));
static_assert(has_members<FlatTrace, std::vector<FlatStep>>(&FlatTrace::steps));
static_assert(std::is_same_v<Vec3, glm::dvec3>);
static_assert(std::is_same_v<Quat, glm::dquat>);
static_assert(has_members<Pose, Vec3, Quat>(&Pose::position, &Pose::rotation));
static_assert(has_members<Aabb, Vec3, Vec3>(&Aabb::min, &Aabb::max));
static_assert(has_members<TriangleMesh, std::vector<Vec3>, std::vector<std::array<std::uint32_t, 3>>>(
    &TriangleMesh::vertices, &TriangleMesh::triangles));
static_assert(counts_from_zero(ShapeKind::wall, ShapeKind::floor, ShapeKind::sphere, ShapeKind::capsule,
                               ShapeKind::box, ShapeKind::hull, ShapeKind::mesh));
static_assert(has_members<Shape, ShapeKind, double, double, Vec3, Vec3, Vec3, std::vector<Vec3>,
                          std::shared_ptr<const TriangleMesh>>(&Shape::kind, &Shape::radius, &Shape::height,
                                                               &Shape::size, &Shape::from, &Shape::to,
                                                               &Shape::points, &Shape::mesh));
static_assert(has_members<Contact, Vec3, Vec3, double, int>(&Contact::point, &Contact::normal,
                                                            &Contact::distance, &Contact::triangle));
static_assert(has_members<Impact, double, Contact>(&Impact::time, &Impact::contact));
static_assert(has_members<NearestPoints, Vec3, Vec3>(&NearestPoints::on_a, &NearestPoints::on_b));
static_assert(has_members<TriangleCrossing, double, double, double>(&TriangleCrossing::time,
                                                                    &TriangleCrossing::u,
                                                                    &TriangleCrossing::v));
static_assert(std::is_same_v<ColliderId, std::uint32_t>);
static_assert(std::is_object_v<decltype(no_collider)>);
static_assert(std::is_same_v<Attributes, std::uint64_t>);
static_assert(has_members<Surface, Attributes, int, int>(&Surface::attributes, &Surface::group,
                                                         &Surface::sound));
static_assert(has_members<Collider, Shape, Pose, Surface>(&Collider::shape, &Collider::pose,
                                                          &Collider::surface));
static_assert(has_members<Filter, Attributes, Attributes, std::uint32_t, bool, bool, bool, bool, bool>(
    &Filter::ignore, &Filter::require, &Filter::groups, &Filter::statics, &Filter::dynamics, &Filter::walls,
    &Filter::floors, &Filter::others));
static_assert(counts_from_zero(Culling::tree, Culling::none, Culling::distance, Culling::grid));
static_assert(has_members<CullingSettings, Culling, double>(&CullingSettings::method,
                                                            &CullingSettings::cell_size));
static_assert(has_members<Part, ColliderId, int>(&Part::collider, &Part::triangle));
static_assert(has_members<CullingReport, std::vector<Part>, std::vector<Aabb>, std::size_t, std::size_t>(
    &CullingReport::candidates, &CullingReport::cells, &CullingReport::tests, &CullingReport::parts));
static_assert(has_members<WorldHit, ColliderId, double, Contact>(&WorldHit::collider, &WorldHit::time,
                                                                 &WorldHit::contact));
static_assert(std::is_constructible_v<World>);
static_assert(std::is_constructible_v<World, std::vector<Collider>, const CullingSettings&>);
static_assert(std::is_constructible_v<World, const World&>);
static_assert(std::is_constructible_v<World, World&&>);
static_assert(counts_from_zero(Role::none, Role::player, Role::enemy, Role::bullet, Role::missile,
                               Role::sight, Role::debris, Role::drone));
static_assert(has_members<QueryRules, Role, std::vector<std::string>, std::vector<std::string>,
                          std::vector<std::string>, std::vector<int>, bool, bool, bool, bool, bool>(
    &QueryRules::role, &QueryRules::ignore, &QueryRules::include, &QueryRules::only, &QueryRules::groups,
    &QueryRules::statics, &QueryRules::dynamics, &QueryRules::walls, &QueryRules::floors,
    &QueryRules::others));
static_assert(counts_from_zero(ProbeKind::near_walls, ProbeKind::line, ProbeKind::level, ProbeKind::shot,
                               ProbeKind::distance, ProbeKind::culling, ProbeKind::route));
static_assert(has_members<Probe, std::string, ProbeKind, Vec3, Vec3, Vec3, double, double, int, std::string,
                          std::string, Vec3, bool, std::string, QueryRules, bool, bool>(
    &Probe::id, &Probe::kind, &Probe::position, &Probe::from, &Probe::to, &Probe::radius, &Probe::keep_off,
    &Probe::bounces, &Probe::a, &Probe::b, &Probe::move, &Probe::box_frame, &Probe::parent, &Probe::rules,
    &Probe::hidden, &Probe::locked));
static_assert(counts_from_zero(ObjectAction::switch_on, ObjectAction::switch_off, ObjectAction::toggle,
                               ObjectAction::start, ObjectAction::stop, ObjectAction::add,
                               ObjectAction::remove, ObjectAction::move));
static_assert(counts_from_zero(TrapMoment::enter, TrapMoment::stay, TrapMoment::leave));
static_assert(has_members<TrapAction, TrapMoment, ObjectAction, std::string, Vec3>(
    &TrapAction::when, &TrapAction::action, &TrapAction::object, &TrapAction::by));
static_assert(has_members<Trap, std::string, Shape, Vec3, Vec3, int, std::vector<Role>,
                          std::vector<TrapAction>, bool, std::string, bool, bool>(
    &Trap::id, &Trap::shape, &Trap::position, &Trap::rotation, &Trap::group, &Trap::watches, &Trap::actions,
    &Trap::once, &Trap::parent, &Trap::hidden, &Trap::locked));
static_assert(has_members<MapGroup, std::string>(&MapGroup::id));
static_assert(has_members<Zone, std::string, int, Vec3, double, double, double, std::vector<std::string>,
                          std::vector<std::string>, bool, bool>(&Zone::id, &Zone::group, &Zone::position,
                                                                &Zone::width, &Zone::depth, &Zone::height,
                                                                &Zone::neighbours, &Zone::links,
                                                                &Zone::hidden, &Zone::locked));
static_assert(has_members<HazardView, std::string, Role>(&HazardView::colour_by, &HazardView::role));
static_assert(has_members<HazardScene, std::vector<Probe>, std::vector<Trap>, std::vector<MapGroup>,
                          std::vector<Zone>, HazardView>(&HazardScene::probes, &HazardScene::traps,
                                                         &HazardScene::groups, &HazardScene::zones,
                                                         &HazardScene::view));
static_assert(has_members<ObjectChange, int, ObjectAction, Vec3>(&ObjectChange::frame, &ObjectChange::action,
                                                                 &ObjectChange::by));
static_assert(has_members<ObjectHazard, int, int, bool, bool, std::string, std::vector<ObjectChange>>(
    &ObjectHazard::group, &ObjectHazard::sound, &ObjectHazard::solid, &ObjectHazard::absent,
    &ObjectHazard::parent, &ObjectHazard::changes));
static_assert(has_members<Sight, double, double, Vec3, std::vector<Role>>(&Sight::range, &Sight::angle,
                                                                          &Sight::eye, &Sight::watches));
static_assert(has_members<Attack, std::string, Shape, Vec3, Vec3, Vec3, int, int, bool, std::vector<Role>>(
    &Attack::id, &Attack::shape, &Attack::position, &Attack::rotation, &Attack::thrust, &Attack::first,
    &Attack::last, &Attack::swept, &Attack::hits));
static_assert(
    has_members<MoverHazard, QueryRules, double, double, bool, std::vector<Sight>, std::vector<Attack>>(
        &MoverHazard::rules, &MoverHazard::facing, &MoverHazard::turn, &MoverHazard::faces_walk,
        &MoverHazard::sights, &MoverHazard::attacks));
static_assert(has_members<SurfacePoint, ColliderId, ShapeKind, Surface, Vec3, Vec3, Vec3, int>(
    &SurfacePoint::collider, &SurfacePoint::kind, &SurfacePoint::surface, &SurfacePoint::point,
    &SurfacePoint::vector, &SurfacePoint::normal, &SurfacePoint::triangle));
static_assert(has_members<TrianglePlace, std::array<Vec3, 3>, double, double>(&TrianglePlace::corners,
                                                                              &TrianglePlace::u,
                                                                              &TrianglePlace::v));
static_assert(
    has_members<ProbeAnswer, Vec3, Vec3, std::vector<SurfacePoint>, std::optional<Vec3>,
                std::optional<SurfacePoint>, std::optional<SurfacePoint>, std::optional<TrianglePlace>, bool,
                double, Vec3, std::optional<double>, std::vector<int>, int, int>(
        &ProbeAnswer::from, &ProbeAnswer::to, &ProbeAnswer::hits, &ProbeAnswer::reaction, &ProbeAnswer::floor,
        &ProbeAnswer::ceiling, &ProbeAnswer::triangle, &ProbeAnswer::stopped, &ProbeAnswer::distance,
        &ProbeAnswer::normal, &ProbeAnswer::touch, &ProbeAnswer::route, &ProbeAnswer::candidates,
        &ProbeAnswer::tests));
static_assert(std::is_same_v<Address, std::int32_t>);
static_assert(std::is_object_v<decltype(no_address)>);
static_assert(has_members<Bearing, double, Address, int, bool>(&Bearing::facing, &Bearing::address,
                                                               &Bearing::zone, &Bearing::searched));
static_assert(counts_from_zero(SightVerdict::too_far, SightVerdict::outside_cone, SightVerdict::covered,
                               SightVerdict::seen));
static_assert(has_members<Sighting, SightVerdict, double, double, std::optional<SurfacePoint>>(
    &Sighting::verdict, &Sighting::distance, &Sighting::angle, &Sighting::cover));
static_assert(has_members<SightTest, int, int, int, Sighting>(&SightTest::watcher, &SightTest::sight,
                                                              &SightTest::target, &SightTest::sighting));
static_assert(has_members<Swing, int, int, Pose, Pose, bool>(&Swing::mover, &Swing::attack, &Swing::before,
                                                             &Swing::after, &Swing::hit));
static_assert(has_members<TrapVisit, int, int>(&TrapVisit::trap, &TrapVisit::mover));
static_assert(counts_from_zero(Presence::on, Presence::off, Presence::absent));
static_assert(has_members<DynamicObject, ColliderId, Presence>(&DynamicObject::object,
                                                               &DynamicObject::presence));
static_assert(has_members<HazardFrame, std::vector<ProbeAnswer>, std::vector<Bearing>, std::vector<Pose>,
                          std::vector<TrapVisit>, std::vector<SightTest>, std::vector<Swing>,
                          std::vector<DynamicObject>>(&HazardFrame::probes, &HazardFrame::movers,
                                                      &HazardFrame::traps, &HazardFrame::visits,
                                                      &HazardFrame::looks, &HazardFrame::swings,
                                                      &HazardFrame::objects));
static_assert(counts_from_zero(View::automatic, View::perspective, View::top, View::side, View::flat,
                               View::all));
static_assert(has_members<Viewpoint, Vec3, double, double, double>(&Viewpoint::target, &Viewpoint::span,
                                                                   &Viewpoint::yaw, &Viewpoint::pitch));
static_assert(has_members<Shot, std::optional<int>, int, std::string, View, std::optional<Viewpoint>,
                          std::vector<std::string>, double>(&Shot::frame, &Shot::step, &Shot::mover,
                                                            &Shot::view, &Shot::camera, &Shot::overlays,
                                                            &Shot::magnify));
static_assert(has_members<Snapshot, std::string, Shot, int, int>(&Snapshot::name, &Snapshot::shot,
                                                                 &Snapshot::width, &Snapshot::height));
static_assert(has_members<Wording, std::string, std::string>(&Wording::en, &Wording::ja));
static_assert(has_members<FieldChange, std::string, std::string>(&FieldChange::field, &FieldChange::value));
static_assert(has_members<Variant, Wording, std::vector<FieldChange>>(&Variant::label, &Variant::set));
static_assert(has_members<Page, Wording, Shot, std::vector<std::string>, std::vector<FieldChange>,
                          std::vector<Variant>, bool>(&Page::caption, &Page::shot, &Page::controls,
                                                      &Page::set, &Page::compare, &Page::arithmetic));
static_assert(has_members<Lesson, Wording, Wording, std::vector<Page>>(&Lesson::title, &Lesson::summary,
                                                                       &Lesson::pages));
static_assert(has_members<Presentation, std::vector<Snapshot>, Lesson>(&Presentation::snapshots,
                                                                       &Presentation::lesson));
static_assert(has_members<NearWalls, std::vector<SurfacePoint>, std::optional<Vec3>>(&NearWalls::walls,
                                                                                     &NearWalls::reaction));
static_assert(has_members<Level, std::optional<SurfacePoint>, std::optional<SurfacePoint>>(&Level::floor,
                                                                                           &Level::ceiling));
static_assert(has_members<ShotPath, std::vector<SurfacePoint>, Vec3, bool>(&ShotPath::hits, &ShotPath::end,
                                                                           &ShotPath::stopped));
static_assert(std::is_object_v<decltype(max_traps_over_a_point)>);
static_assert(has_members<TrapPile, Vec3, std::vector<int>>(&TrapPile::point, &TrapPile::traps));
static_assert(counts_from_zero(Method::single_pass, Method::iterate, Method::sweep, Method::near_walls));
static_assert(counts_from_zero(Response::slide, Response::stop));
static_assert(has_members<SolverSettings, Method, bool, Response, double, int, double, double, double, double,
                          double, double, double>(&SolverSettings::method, &SolverSettings::split,
                                                  &SolverSettings::response, &SolverSettings::skin,
                                                  &SolverSettings::max_iterations, &SolverSettings::max_slope,
                                                  &SolverSettings::step_height, &SolverSettings::snap,
                                                  &SolverSettings::acceleration, &SolverSettings::friction,
                                                  &SolverSettings::air_control, &SolverSettings::bounce));
static_assert(counts_from_zero(Ground::air, Ground::firm, Ground::step, Ground::steep, Ground::wedged));
static_assert(has_members<Body, Shape, Quat, SolverSettings, Filter>(&Body::shape, &Body::rotation,
                                                                     &Body::settings, &Body::filter));
static_assert(std::is_object_v<decltype(mover_bit)>);
static_assert(has_members<Crush, ColliderId, ColliderId>(&Crush::yielding, &Crush::holding));
static_assert(has_members<MoverState, Vec3, Vec3, Vec3, Ground, Part, Vec3, Vec3, Vec3, double,
                          std::optional<Vec3>, Crush>(
    &MoverState::position, &MoverState::velocity, &MoverState::walk, &MoverState::ground,
    &MoverState::support, &MoverState::ground_point, &MoverState::ground_normal, &MoverState::ground_velocity,
    &MoverState::footing, &MoverState::slipped_from, &MoverState::crush));
static_assert(has_members<Obstacle, const Body*, Vec3, ColliderId>(&Obstacle::body, &Obstacle::position,
                                                                   &Obstacle::id));
static_assert(has_members<MoveRequest, Vec3, double, double, double, std::span<const Obstacle>>(
    &MoveRequest::velocity, &MoveRequest::jump, &MoveRequest::dt, &MoveRequest::gravity,
    &MoveRequest::obstacles));
static_assert(has_members<MoveResult, int, int, double, bool, bool, Part>(
    &MoveResult::iterations, &MoveResult::candidates, &MoveResult::depth, &MoveResult::hit_limit,
    &MoveResult::wedged, &MoveResult::blocker));
static_assert(counts_from_zero(Pass::prepare, Pass::xz, Pass::y, Pass::xyz));
static_assert(counts_from_zero(StepKind::move, StepKind::push, StepKind::apply, StepKind::hit, StepKind::stop,
                               StepKind::corner, StepKind::slope, StepKind::slope_refused, StepKind::step_up,
                               StepKind::step_refused, StepKind::no_headroom, StepKind::land, StepKind::snap,
                               StepKind::snap_refused, StepKind::slide_down, StepKind::ceiling,
                               StepKind::jump, StepKind::jump_refused, StepKind::bounce, StepKind::recover,
                               StepKind::carry, StepKind::shoved, StepKind::crush, StepKind::wedged,
                               StepKind::reaction, StepKind::limit));
static_assert(has_members<Step, StepKind, Pass, int, Part, Part, Vec3, Vec3, double, double, Vec3, Vec3, Vec3,
                          Vec3, Vec3, double, double>(&Step::kind, &Step::pass, &Step::iteration, &Step::part,
                                                      &Step::other, &Step::point, &Step::normal, &Step::depth,
                                                      &Step::time, &Step::wanted, &Step::push, &Step::before,
                                                      &Step::after, &Step::remaining, &Step::measure,
                                                      &Step::limit));
static_assert(has_members<Trace, std::vector<Step>, Aabb>(&Trace::steps, &Trace::region));
static_assert(std::is_constructible_v<Solver>);
static_assert(std::is_constructible_v<Solver, Solver&&>);
static_assert(has_members<Settings, int, double, double, CullingSettings>(&Settings::frames, &Settings::rate,
                                                                          &Settings::gravity,
                                                                          &Settings::culling));
static_assert(counts_from_zero(Repeat::once, Repeat::loop, Repeat::back_and_forth));
static_assert(has_members<Motion, Vec3, Vec3, std::vector<Vec3>, double, Repeat, bool>(
    &Motion::velocity, &Motion::spin, &Motion::waypoints, &Motion::speed, &Motion::repeat, &Motion::waits));
static_assert(has_members<Item, std::string, Shape, Vec3, Vec3, bool, bool>(&Item::id, &Item::shape,
                                                                            &Item::position, &Item::rotation,
                                                                            &Item::hidden, &Item::locked));
static_assert(counts_from_zero(UpAxis::y, UpAxis::z, UpAxis::x));
static_assert(has_members<MeshSource, std::string, double, UpAxis>(&MeshSource::file, &MeshSource::scale,
                                                                   &MeshSource::up));
static_assert(has_members<Object, MeshSource, std::vector<std::string>, Motion, ObjectHazard>(
    &Object::source, &Object::attributes, &Object::motion, &Object::hazard));
static_assert(has_members<InputKey, int, std::optional<Vec3>, double>(&InputKey::frame, &InputKey::velocity,
                                                                      &InputKey::jump));
static_assert(has_members<Mover, bool, std::vector<InputKey>, SolverSettings, MoverHazard>(
    &Mover::solid, &Mover::input, &Mover::solver, &Mover::hazard));
static_assert(has_members<Range, double, double>(&Range::low, &Range::high));
static_assert(has_members<Expectation, int, int, std::string, std::optional<Range>, std::optional<Range>,
                          std::optional<Range>, std::optional<Range>, std::optional<double>,
                          std::optional<bool>, std::string, std::string, std::string, double, std::string,
                          std::string, std::optional<Range>, std::string>(
    &Expectation::first, &Expectation::last, &Expectation::mover, &Expectation::x, &Expectation::y,
    &Expectation::z, &Expectation::speed, &Expectation::drift, &Expectation::grounded, &Expectation::probe,
    &Expectation::item, &Expectation::equals, &Expectation::within, &Expectation::event, &Expectation::source,
    &Expectation::count, &Expectation::note));
static_assert(has_members<Scene, std::string, std::string, std::string, Settings, std::vector<Object>,
                          std::vector<Mover>, HazardScene, FlatScene, std::vector<Expectation>, Presentation>(
    &Scene::name, &Scene::notes, &Scene::schema, &Scene::settings, &Scene::objects, &Scene::movers,
    &Scene::hazard, &Scene::flat, &Scene::expect, &Scene::presentation));
static_assert(counts_from_zero(EventKind::crush, EventKind::trap_enter, EventKind::trap_stay,
                               EventKind::trap_leave, EventKind::zone, EventKind::sight,
                               EventKind::sight_lost, EventKind::hit));
static_assert(has_members<Event, EventKind, std::string, std::string, std::string, Vec3>(
    &Event::kind, &Event::subject, &Event::source, &Event::other, &Event::position));
static_assert(has_members<MoverFrame, MoverState, MoveResult, double>(&MoverFrame::state, &MoverFrame::result,
                                                                      &MoverFrame::speed));
static_assert(has_members<Frame, int, std::vector<MoverFrame>, std::vector<Event>, HazardFrame, FlatFrame>(
    &Frame::number, &Frame::movers, &Frame::events, &Frame::hazard, &Frame::flat));
static_assert(has_members<FrameTrace, std::vector<Trace>, FlatTrace>(&FrameTrace::movers, &FrameTrace::flat));
static_assert(std::is_constructible_v<Simulation, Scene>);
static_assert(std::is_constructible_v<Simulation, std::shared_ptr<const Scene>>);
static_assert(std::is_constructible_v<Simulation, std::shared_ptr<const Scene>, const Simulation&>);
static_assert(std::is_constructible_v<Simulation, const Simulation&>);
static_assert(std::is_constructible_v<Simulation, Simulation&&>);
static_assert(std::is_object_v<decltype(max_groups)>);
static_assert(std::is_object_v<decltype(max_zones_in_group)>);
static_assert(std::is_object_v<decltype(max_neighbours)>);
static_assert(std::is_object_v<decltype(max_link_zone_neighbours)>);
static_assert(std::is_object_v<decltype(max_links)>);
static_assert(std::is_object_v<decltype(outside_zones)>);
static_assert(has_members<AddressParts, int, int, int>(&AddressParts::group, &AddressParts::a,
                                                       &AddressParts::b));
static_assert(has_members<ZoneFix, Address, int, bool>(&ZoneFix::address, &ZoneFix::zone,
                                                       &ZoneFix::searched));
static_assert(std::is_constructible_v<ZoneMap>);
static_assert(std::is_constructible_v<ZoneMap, const std::vector<Zone>&>);
static_assert((attribute::ricochet_only | attribute::skip | attribute::drone_only | attribute::dynamic |
               attribute::no_player | attribute::no_enemy | attribute::no_bullet | attribute::no_missile |
               attribute::no_charge | attribute::no_ricochet | attribute::no_wall_hug | attribute::no_mine |
               attribute::no_radar | attribute::no_blood | attribute::no_bullet_hole | attribute::no_spray |
               attribute::foot_ik | attribute::stairs | attribute::no_enemy_sight |
               attribute::no_knock_sound | attribute::no_debris | attribute::no_peek_block |
               attribute::means_no_wall_hug | attribute::means_no_mine | attribute::means_no_radar |
               attribute::means_no_blood | attribute::means_no_knock_sound | attribute::means_no_debris |
               attribute::carried) != 0);

// Games copy these as bytes, and fill them in by place.
static_assert(std::is_trivially_copyable_v<MoverState> && std::is_trivially_copyable_v<MoveResult>);
constexpr SolverSettings by_place{
    Method::iterate, false, Response::stop, 0.02, 8, 50, 0.4, 0.2, 1, 2, 0.5, 0.1};
static_assert(std::is_trivially_copyable_v<SolverSettings>);
static_assert(by_place.skin == 0.02 && by_place.max_slope == 50 && by_place.bounce == 0.1);

void link_functions() {
    links<std::string() const>(&Phrase::text);
    links<std::string(std::string_view) const>(&Phrase::text);
    links<bool() const>(&FlatScene::active);
    links<Vec2() const>(&FlatScene::size);
    links<FlatFrame(const FlatScene&)>(first_flat_frame);
    links<void(const FlatScene&, FlatFrame&, int, FlatTrace*)>(advance_flat_frame);
    links<FlatRect(const Sprite&, const Vec2&)>(hit_rectangle);
    links<bool(const FlatRect&, const FlatRect&)>(rectangles_hit);
    links<bool(const Vec2&, double, const Vec2&, double)>(circles_hit);
    links<bool(const Vec2&, double, const FlatRect&)>(circle_hits_rectangle);
    links<Quat(const Vec3&)>(rotation_from_degrees);
    links<Vec3(const Quat&)>(degrees_from_rotation);
    links<Vec3(const Vec3&) const>(&Pose::to_world);
    links<Vec3(const Vec3&) const>(&Pose::to_local);
    links<bool(const Vec3&, const Vec3&, const Vec3&)>(has_area);
    links<Shape(const Vec3&, const Vec3&, double)>(Shape::make_wall);
    links<Shape(std::vector<Vec3>)>(Shape::make_floor);
    links<Shape(double)>(Shape::make_sphere);
    links<Shape(double, double)>(Shape::make_capsule);
    links<Shape(const Vec3&)>(Shape::make_box);
    links<Shape(std::vector<Vec3>)>(Shape::make_hull);
    links<Shape(TriangleMesh)>(Shape::make_mesh);
    links<Aabb(const Shape&, const Pose&)>(bounds);
    links<TriangleMesh(const std::vector<Vec3>&)>(convex_hull);
    links<double() const>(&Contact::depth);
    links<Contact(const Shape&, const Pose&, const Shape&, const Pose&)>(separation);
    links<std::optional<Contact>(const Shape&, const Pose&, const Shape&, const Pose&)>(overlap);
    links<std::optional<Impact>(const Shape&, const Pose&, const Vec3&, const Shape&, const Pose&)>(sweep);
    links<Vec3(const Vec3&, const Vec3&, const Vec3&)>(nearest_on_segment);
    links<double(const Vec3&, const Vec3&, const Vec3&)>(distance_to_plane);
    links<double(const Vec3&, const Vec3&, const Vec3&, const Vec3&)>(segment_distance_to_plane);
    links<NearestPoints(const Vec3&, const Vec3&, const Vec3&, const Vec3&)>(nearest_between_segments);
    links<NearestPoints(const Vec3&, const Vec3&, const Vec3&, const Vec3&, const Vec3&)>(
        nearest_segment_triangle);
    links<std::optional<TriangleCrossing>(const Vec3&, const Vec3&, const Vec3&, const Vec3&, const Vec3&)>(
        cross_triangle);
    links<bool(ShapeKind, const Surface&) const>(&Filter::accepts);
    links<std::size_t() const>(&World::size);
    links<const Collider&(ColliderId) const>(&World::collider);
    links<bool(ColliderId) const>(&World::removed);
    links<const CullingSettings&() const>(&World::culling);
    links<ColliderId(Collider)>(&World::add);
    links<void(ColliderId, Collider)>(&World::replace);
    links<void(ColliderId)>(&World::remove);
    links<void(ColliderId, const Surface&)>(&World::set_surface);
    links<void(ColliderId, const Pose&)>(&World::place);
    links<void(ColliderId, const Pose&)>(&World::move);
    links<void()>(&World::begin_step);
    links<std::optional<WorldHit>(const Vec3&, const Vec3&, const Filter&) const>(&World::cast_line);
    links<std::optional<WorldHit>(const Shape&, const Pose&, const Vec3&, const Filter&) const>(
        &World::cast_shape);
    links<std::vector<WorldHit>(const Shape&, const Pose&, const Filter&) const>(&World::overlaps);
    links<std::vector<Part>(const Aabb&, const Filter&) const>(&World::parts_in);
    links<CullingReport(const Aabb&, const Filter&) const>(&World::explain_culling);
}

void link_more_functions() {
    links<Pose() const>(&Trap::pose);
    links<Filter(Role)>(role_filter);
    links<NearWalls(const World&, const Vec3&, double, double, const Filter&)>(query_near_walls);
    links<std::optional<SurfacePoint>(const World&, const Vec3&, const Vec3&, const Filter&)>(query_line);
    links<std::optional<TrianglePlace>(const World&, const SurfacePoint&)>(triangle_place);
    links<Level(const World&, const Vec3&, const Filter&)>(query_level);
    links<ShotPath(const World&, const Vec3&, const Vec3&, int, const Filter&)>(query_shot);
    links<Sighting(const World&, const Vec3&, const Vec3&, double, double, const Vec3&, const Filter&)>(
        query_sight);
    links<std::optional<Vec3>(const Passage&, const Passage&)>(first_touch);
    links<std::optional<TrapPile>(const std::vector<Trap>&)>(find_trap_pile);
    links<bool(ColliderId)>(is_mover);
    links<bool() const>(&MoverState::grounded);
    links<MoverState(const World&, const Body&, const Vec3&)>(&Solver::start);
    links<MoveResult(const World&, const Body&, MoverState&, const MoveRequest&, Trace*)>(&Solver::step);
    links<bool() const>(&Motion::moves);
    links<Pose() const>(&Item::pose);
    links<Scene(const std::filesystem::path&, std::vector<std::string>*)>(load_scene);
    links<Scene(std::string_view, const std::filesystem::path&, std::vector<std::string>*)>(parse_scene);
    links<std::string(const Scene&)>(scene_text);
    links<void(const Scene&, const std::filesystem::path&)>(save_scene);
    links<const Scene&() const>(&Simulation::scene);
    links<const Frame&() const>(&Simulation::frame);
    links<const World&() const>(&Simulation::world);
    links<const Body&(std::size_t) const>(&Simulation::body);
    links<bool() const>(&Simulation::finished);
    links<void(FrameTrace*)>(&Simulation::step);
    links<void(int)>(&Simulation::run_to);
    links<void(std::shared_ptr<const Scene>)>(&Simulation::continue_with);
    links<std::string(const Scene&, ColliderId)>(collider_name);
    links<Address(const AddressParts&)>(encode_address);
    links<AddressParts(Address)>(decode_address);
    links<Aabb(const Zone&)>(zone_bounds);
    links<bool() const>(&ZoneFix::inside);
    links<ZoneFix(const Vec3&, std::uint32_t) const>(&ZoneMap::locate);
    links<ZoneFix(int, const Vec3&, std::uint32_t) const>(&ZoneMap::track);
    links<std::vector<int>(int, int) const>(&ZoneMap::route);
    links<int(int) const>(&ZoneMap::number);
    links<int(int, int) const>(&ZoneMap::find);
    links<const std::vector<int>&(int) const>(&ZoneMap::neighbours);
    links<const std::vector<int>&(int) const>(&ZoneMap::links);
}

bool walks_into_a_wall() {
    const World world(
        {{Shape::make_box({20, 1, 20}), {{0, -0.5, 0}}}, {Shape::make_wall({2, 0, -9}, {2, 0, 9}, 3)}});
    const Body body{Shape::make_capsule(0.3, 1.8), {1, 0, 0, 0}, {}, {}};
    Solver solver;
    Trace trace;
    MoverState state = solver.start(world, body, {0, 0.91, 0});
    for (int frame = 0; frame < 60; ++frame)
        solver.step(world, body, state, {{3, 0, 0}, 0, 1.0 / 60, 9.81, {}}, &trace);
    return state.grounded() && std::abs(state.position.x - 1.69) < 1e-4 &&
           trace.steps.at(0).kind == StepKind::hit;
}

bool moves_a_sprite() {
    FlatScene scene;
    scene.sprites.emplace_back().input = {{0, {2, 0}}};
    FlatFrame frame = first_flat_frame(scene);
    FlatTrace trace;
    advance_flat_frame(scene, frame, 1, &trace);
    return frame.sprites[0].position.x == 2 && trace.steps.at(0).kind == FlatStepKind::move;
}

} // namespace

int main() {
    link_functions();
    link_more_functions();
    return walks_into_a_wall() && moves_a_sprite() ? 0 : 1;
}
