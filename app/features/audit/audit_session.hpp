// The editor's audit: what was asked, the work under way and the last result.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/audit/audit.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

class AuditSession {
public:
    AuditOptions options;
    bool shows_reach = true;
    JobFor<AuditReport> job;
    std::optional<AuditReport> report;
    std::optional<std::size_t> chosen;

    /// Audits the open scene, from the mover whose steps are shown.
    void start(Editor& editor);
    void update(Editor& editor);
    /// The level that was audited is the open scene, perhaps edited since.
    bool on_level(const Editor& editor) const { return editor.document.generation() == level_generation_; }
    bool on_finding(const Editor& editor) const {
        return editor.document.generation() == finding_generation_;
    }
    bool outdated(const Editor& editor) const {
        return on_level(editor) && editor.document.shared() != audited_;
    }

    /// Turns the camera to a finding.
    void look_at(Editor& editor, std::size_t finding);
    /// Opens a finding's scene at its step.
    void open(Editor& editor, std::size_t finding);
    void back_to_level(Editor& editor);

private:
    std::shared_ptr<const Scene> audited_;
    std::uint64_t level_generation_ = 0;
    std::uint64_t finding_generation_ = 0;
    // The level as it was left for a finding.
    std::shared_ptr<const Scene> level_;
    KnownFile level_file_;
    bool level_unsaved_ = false;
    Cameras level_cameras_;
};

} // namespace pushback
