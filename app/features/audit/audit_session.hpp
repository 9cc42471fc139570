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
    float panel_height = 0; ///< as last drawn

    /// Audits the open scene, from the mover whose steps are shown.
    void start(Editor& editor);
    void update(Editor& editor);
    /// The level that was audited is the open scene, perhaps edited since.
    bool on_level(const Editor& editor) const { return editor.document.generation() == level_generation_; }
    bool on_finding(const Editor& editor) const {
        return editor.document.generation() == finding_generation_;
    }
    /// Accepting a finding does not count as an edit.
    bool outdated(const Editor& editor) const { return on_level(editor) && edited_; }

    /// Turns the camera to a finding.
    void look_at(Editor& editor, std::size_t finding);
    /// Opens a finding's scene at its step.
    void open(Editor& editor, std::size_t finding);
    void back_to_level(Editor& editor);
    /// Goes back, and makes the changes tried in the finding's scene there as one undo step. Throws
    /// InputError.
    void apply_to_level(Editor& editor);

    /// These edit the level's `accepted`, and the report follows that.
    void accept(Editor& editor, std::size_t finding) const;
    static void withdraw(Editor& editor, const std::function<bool(const Accepted&)>& which);

private:
    void follow_level(const Editor& editor);
    void restore_level(Editor& editor);

    std::shared_ptr<const Scene> audited_;
    std::uint64_t level_generation_ = 0;
    std::uint64_t finding_generation_ = 0;
    std::uint64_t followed_revision_ = 0;
    bool edited_ = false;
    std::vector<Accepted> sorted_by_; ///< the entries that the report is sorted out by
    Scene opened_;                    ///< the finding's, before any edit
    // The level as it was left for a finding.
    std::unique_ptr<const Document> level_;
    Cameras level_cameras_;
};

} // namespace pushback
