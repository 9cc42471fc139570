// Each feature's one registration. Its parameters are all that it shares with other features, and they must
// outlive the registry's use.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

class AuditSession;
class Comparison;
class FrameStories;
class JumpArcView;
class LessonPlayer;
class LivePlay;
class MarkingSession;
class PictureWork;
class ScriptDrafts;
struct SnapshotReview;
class TuneSession;

void add_timeline(Registry& registry, LivePlay& live, const Comparison& comparison);
void add_driving(Registry& registry, LivePlay& live);
void add_steps(Registry& registry, FrameStories& stories, LivePlay& live, Comparison& comparison);
void add_expectations(Registry& registry, const Comparison& comparison);
void add_compare(Registry& registry, Comparison& comparison);
void add_controller_notices(Registry& registry);
void add_reach(Registry& registry);
void add_flight_editing(Registry& registry);
void add_takes(Registry& registry);
void add_jump_arc(Registry& registry, JumpArcView& view);
void add_engine_export(Registry& registry);
void add_hazards(Registry& registry);
void add_2d(Registry& registry);
void add_export(Registry& registry, PictureWork& pictures);
void add_snapshots(Registry& registry, SnapshotReview& review, PictureWork& pictures);
void add_audit(Registry& registry, AuditSession& session);
void add_tune(Registry& registry, TuneSession& session);
void add_profiles(Registry& registry);
void add_mesh_parts(Registry& registry);
void add_scripts(Registry& registry, ScriptDrafts& drafts);
void add_engines(Registry& registry);
void add_arranging(Registry& registry);
void add_routes(Registry& registry);
void add_lessons(Registry& registry, LessonPlayer& player, PictureWork& pictures);
void add_homework(Registry& registry, MarkingSession& session, Comparison& comparison);

} // namespace pushback
