// How fast and how high a mover goes, and whether it shakes or stops for nothing.
#include "tests/support/watch.hpp"

#include "tests/support/footprint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace pushback::test {
namespace {

/// Metres.
constexpr double allowed_drift = 1e-4;
constexpr double brink = 0.025;
constexpr double shake_reach = 0.1;
/// What is further than this from all of a move has no part in it.
constexpr double elbow_room = 0.1;
/// Turns back within that, which make a shake.
constexpr int most_turns = 6;
/// Frames without moving, after which a mover counts as held.
constexpr int held_frames = 3;

} // namespace

std::string Watch::judge_motion(const std::vector<Passer>& passers, PromiseReport& report) {
    const bool stood = std::exchange(stands_, survey_.stands(*touches_));
    aloft_ += 1 / scene_.settings.rate;
    launch_ = std::max({launch_ - scene_.settings.gravity / scene_.settings.rate, jump_, 0.0});
    if (settings_.bounce > 0) return "";
    note_company(passers);
    std::string what = judge_speed(stood);
    if (what.empty()) what = judge_height(stood);
    if (left_alone()) {
        ++report.judged_in_full;
        if (what.empty()) what = judge_rest();
        if (what.empty()) what = judge_glide();
    } else {
        recent_.clear();
        held_ = glided_ = 0;
    }
    if (stands_ || survey_.stands(oracle_touches(body_at(at_), company_, survey_.skin() + 1e-5))) aloft_ = 0;
    // A flight may brush the ground, and keep its speed.
    settled_ = stands_ && launch_ == 0 && company_.empty() ? settled_ + 1 : 0;
    if (settled_ < held_frames) return what;
    // Only a mover with momentum keeps any of that speed on the ground.
    if (settings_.acceleration > 0 || settings_.friction > 0) fastest_ += given_;
    given_ = 0;
    return what;
}

double Watch::longest_try() const {
    const double dt = 1 / scene_.settings.rate;
    return (fastest_ + given_ + std::max(launch_, jump_) + scene_.settings.gravity * (aloft_ + dt)) * dt +
           rebound_;
}

void Watch::note_company(const std::vector<Passer>& passers) {
    const double dt = 1 / scene_.settings.rate;
    const Blob body = body_at(at_);
    const double felt = survey_.skin() + elbow_room + stride_ + fastest_ * dt + settings_.snap;
    company_.clear();
    shoved_ = 0;
    for (const Passer& passer : passers) {
        const double reach = felt + passer.travel;
        if (oracle_distance(body, *passer.blob, reach) >= reach) continue;
        company_.push_back(*passer.blob);
        // One that was squeezed may win back its skin.
        shoved_ = std::max(shoved_, passer.shove + survey_.skin());
        given_ = std::max(given_, passer.gift);
    }
}

std::string Watch::judge_speed(bool stood) const {
    const double dt = 1 / scene_.settings.rate;
    const double across = glm::length(level_part(at_ - last_));
    const double allowed = (fastest_ + given_) * dt * (1 + 1e-6) + shoved_ + longest_nudge() + 1e-8;
    // A jump may brush the ground as it rises, and one that a ceiling ends at once comes straight down.
    const bool jumps = jump_ > 0 || (launch_ > 0 && (at_.y > last_.y || across == 0));
    if (fastest_ == 0 && stood && left_alone() && !jumps && glm::distance(at_, last_) > 1e-5)
        return fmt::format("crept {} m while idle", glm::distance(at_, last_));
    if (across <= allowed) return "";
    // A face turns at most half of a fall or a jump sideways, and must be there to do so.
    const double vertical = (launch_ + scene_.settings.gravity * aloft_) * dt;
    const std::vector<Touch> touches = survey_.touches(at_, across + vertical);
    const auto steep = [&](const Touch& touch) {
        // A flat foot that has left an edge slides off it, however gently its skin meets it.
        return touch.normal.y < std::cos(glm::radians(settings_.max_slope)) + 0.3 || !survey_.stands({touch});
    };
    const double passed = survey_.skin() + across + vertical + given_ * dt + shoved_;
    const bool by_face = std::ranges::any_of(touches, steep) ||
                         std::ranges::any_of(survey_.touches(last_, across + vertical), steep) ||
                         std::ranges::any_of(oracle_touches(body_at(at_), company_, passed), steep);
    const bool in_crease = !stood && touches.size() > 1;
    if (by_face && across <= allowed * (in_crease ? 2 : 1) + vertical) return "";
    return fmt::format("went {} m across, asked {}", across, allowed);
}

std::string Watch::judge_height(bool stood) const {
    const Vec3 moved = at_ - last_;
    const double across = glm::length(level_part(moved));
    const Vec3& extent = survey_.extent();
    const double flight = (launch_ + given_) / scene_.settings.rate + shoved_;
    if (moved.y <= flight + allowed_drift ||
        fastest_ / scene_.settings.rate > 2 * std::max(extent.x, extent.z))
        return "";
    const double tolerance = 0.02 * survey_.steepest() + flight;
    // What lifted it is below it, or beside the way that it came.
    double highest = -1e99;
    for (const std::vector<Blob>* blobs : {&near_, &one_ways_})
        for (const Blob& blob : *blobs)
            highest = std::max(highest, top_near(blob, across));
    for (const Blob& blob : company_)
        highest = std::max(highest, blob.box.max.y);
    if (at_.y - extent.y - survey_.skin() > highest + tolerance + allowed_depth)
        return fmt::format("was launched {} m up", moved.y);
    const double stairs = settings_.step_height * (1 + std::floor(across / 0.04));
    if (stood && stands_ && launch_ == 0 && left_alone() &&
        moved.y >
            stairs + std::max(across, fastest_ / scene_.settings.rate) * survey_.steepest() + survey_.skin())
        return fmt::format("climbed {} m in {} m", moved.y, across);
    return "";
}

double Watch::top_near(const Blob& blob, double across) const {
    const double reach = survey_.skin() + across + std::abs(at_.y - last_.y) + allowed_depth;
    return is_within(reach, {blob}) ? blob.box.max.y : -1e99;
}

bool Watch::is_within(double reach, const std::vector<Blob>& blobs) const {
    const Blob body = body_at(at_);
    return oracle_distance(body, blobs, reach) < reach ||
           footprint_distance(body, settings_, blobs, reach) < reach;
}

double Watch::longest_nudge() const {
    if (settings_.corner_forgiveness == 0 || at_.y <= last_.y) return 0;
    const double reach = (launch_ + fastest_ + given_) / scene_.settings.rate;
    const auto overhead = [](const Touch& touch) { return touch.normal.y < 0; };
    return !company_.empty() || std::ranges::any_of(survey_.touches(last_, reach), overhead)
               ? settings_.corner_forgiveness
               : 0;
}

std::string Watch::judge_glide() {
    const Vec3 moved = at_ - last_;
    const Vec3 earlier = std::exchange(moved_, moved);
    const std::optional<Vec3> along = std::exchange(wall_, Surveyor::along_wall(*touches_));
    glided_ = along && wall_ && std::abs(moved.y) < 1e-9 && jump_ == 0 ? glided_ + 1 : 0;
    const double into = along ? -glm::dot(glm::cross(*along, Vec3(0, 1, 0)), asked_) : 0;
    if (glided_ < 3 || recent_.size() < 3 || into < 0 || settings_.response == Response::stop) return "";
    const double dt = 1 / scene_.settings.rate;
    const double rate =
        asked_ == Vec3(0) && settings_.friction > 0 ? settings_.friction : settings_.acceleration;
    double due = glm::dot(asked_, *along) * dt;
    double leeway = 1e-7;
    if (rate > 0) {
        // Its velocity goes straight for the one asked. The last of that way is too brief to judge.
        const Vec3 missing = asked_ - earlier / dt;
        if (glm::length(missing) < 4 * rate * dt) return "";
        const double pull = glm::dot(glm::normalize(missing), *along) * rate * dt * dt;
        due = glm::dot(earlier, *along) + pull;
        leeway += std::abs(pull) / 2;
    }
    const double made = glm::dot(moved, *along);
    if (std::abs(made - due) <= leeway || !survey_.glides(last_ - earlier, earlier + *along * due)) return "";
    return fmt::format("went {} m along a wall, and not {}", made, due);
}

int Watch::turns_back() const {
    int turns = 0;
    Vec3 way(0);
    for (std::size_t i = recent_.size() - 1; i > 0 && glm::distance(recent_[i - 1], at_) < shake_reach; --i) {
        const Vec3 move = recent_[i] - recent_[i - 1];
        if (glm::length(move) > allowed_drift) turns += glm::dot(std::exchange(way, move), move) < 0 ? 1 : 0;
    }
    return turns;
}

std::string Watch::judge_rest() {
    // Under steady input, coming back to an earlier place from somewhere else is jitter.
    recent_.push_back(at_);
    if (recent_.size() > 40) recent_.pop_front();
    int returns = 0;
    bool away = false;
    for (const Vec3& earlier : recent_) {
        const double gap = glm::distance(earlier, at_);
        returns += away && gap < allowed_drift / 4 ? 1 : 0;
        away = gap > allowed_drift || (away && gap >= allowed_drift / 4);
    }
    if (returns > 2) return "jitters";
    if (turns_back() >= most_turns) return "shakes";
    if (settings_.response == Response::stop) return "";

    const double rise = (jump_ - scene_.settings.gravity / scene_.settings.rate / 2) / scene_.settings.rate;
    const double room = fastest_ / scene_.settings.rate + rise + allowed_depth;
    if (rise > allowed_drift && held_before_jump_ >= held_frames && at_.y < last_.y + rise / 2 &&
        std::ranges::none_of(
            survey_.touches(last_, room), [](const Touch& touch) { return touch.normal.y < 0; }) &&
        fastest_ / scene_.settings.rate < 0.1)
        return "is held up, and cannot jump";

    if (held_ != held_frames) return "";
    const double skin = survey_.skin() + allowed_drift;
    if (!is_within(skin, near_) && !is_within(skin, one_ways_)) return "hangs in the air";
    if (level_part(asked_) == Vec3(0)) return "";
    const std::optional<Vec3> way = survey_.way_on(at_, glm::normalize(level_part(asked_)));
    // It may stay at a brink that this input has taken it over, and that it has slid back from.
    const auto slid_back = [&](const Vec3& earlier) {
        return glm::distance(earlier, at_) < brink && glm::dot(level_part(earlier - at_), *way) > 0 &&
               !survey_.stands(survey_.touches(earlier));
    };
    if (!way || std::ranges::any_of(recent_, slid_back)) return "";
    return fmt::format("is stopped, but could go ({}, {}, {})", way->x, way->y, way->z);
}

} // namespace pushback::test
