// The editor with all its features, and no window.
#pragma once

#include "app/features/audit/audit_session.hpp"
#include "app/features/compare/comparison.hpp"
#include "app/features/drive/live_play.hpp"
#include "app/features/export/picture_work.hpp"
#include "app/features/homework/marking_session.hpp"
#include "app/features/jump_arc/jump_arc_view.hpp"
#include "app/features/lessons/lesson_player.hpp"
#include "app/features/script/script_drafts.hpp"
#include "app/features/snapshots/snapshot_review.hpp"
#include "app/features/steps/frame_story.hpp"
#include "app/features/tune/tune_session.hpp"

namespace pushback {

struct Application {
    Application();

    Editor editor;
    // What the features keep. Their jobs may wake the editor, so they end before it does.
    LivePlay live;
    FrameStories stories;
    Comparison comparison;
    JumpArcView jump_arc;
    PictureWork pictures;
    SnapshotReview snapshots;
    AuditSession audit;
    TuneSession tune;
    LessonPlayer lessons;
    MarkingSession marking;
    ScriptDrafts scripts;
};

} // namespace pushback
