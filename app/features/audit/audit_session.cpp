#include "app/features/audit/audit_session.hpp"

#include "app/text/language.hpp"
#include "core/analysis/audit/fixes.hpp"

namespace pushback {

void AuditSession::start(Editor& editor) {
    audited_ = editor.document.shared();
    level_generation_ = editor.document.generation();
    finding_generation_ = 0;
    options.mover = audited_->movers.at(editor.playback.actor()).id;
    report.reset();
    chosen.reset();
    job.start(
        [scene = audited_, asked = options](JobControl& control) {
            return audit_scene(*scene, asked, [&](const AuditProgress& now) {
                return control.report(static_cast<double>(now.moves) / static_cast<double>(asked.budget));
            });
        },
        editor.wake);
}

void AuditSession::update(Editor& editor) {
    editor.attempt([&] {
        if (std::optional<AuditReport> done = job.take()) {
            report = std::move(done);
            sorted_by_ = audited_->accepted;
            followed_revision_ = 0;
            editor.redraw();
        }
    });
    if (report && on_level(editor)) follow_level(editor);
    if (on_level(editor) || on_finding(editor)) return;
    job.cancel();
    report.reset();
    level_.reset();
}

void AuditSession::follow_level(const Editor& editor) {
    if (std::exchange(followed_revision_, editor.document.revision()) == editor.document.revision()) return;
    const Scene& level = editor.scene();
    Scene audited = *audited_;
    audited.accepted = level.accepted;
    edited_ = audited != level;
    if (std::exchange(sorted_by_, level.accepted) == level.accepted) return;
    sort_out_accepted(*report, level.accepted);
    chosen.reset();
}

void AuditSession::accept(Editor& editor, std::size_t finding) const {
    editor.edit("Accept finding",
                [&](Scene& scene) { scene.accepted.push_back(acceptance_of(report->findings[finding])); });
}

void AuditSession::withdraw(Editor& editor, const std::function<bool(const Accepted&)>& which) {
    editor.edit("Stop accepting", [&](Scene& scene) { std::erase_if(scene.accepted, which); });
}

void AuditSession::look_at(Editor& editor, std::size_t finding) {
    chosen = finding;
    const Finding& found = report->findings[finding];
    const Vec3 cause = found.cause.value_or(found.position);
    editor.frame({glm::min(found.position, cause) - 2.5, glm::max(found.position, cause) + 2.5});
    editor.redraw();
}

void AuditSession::open(Editor& editor, std::size_t finding) {
    editor.confirm_discard([this, finding](Editor& now) {
        if (!report || finding >= report->findings.size()) return;
        if (on_level(now)) {
            now.document.end_merge();
            level_ = std::make_unique<const Document>(now.document);
            level_cameras_ = now.cameras;
        }
        const Finding& found = report->findings[finding];
        opened_ = found.scene;
        if (level_) rebase_files(opened_, level_->folder(), Document().folder());
        now.set_scene(opened_);
        finding_generation_ = now.document.generation();
        now.playback.seek(found.frame, found.step);
        look_at(now, finding);
    });
}

void AuditSession::restore_level(Editor& editor) {
    if (!level_) return;
    editor.set_scene(level_->scene(), level_->file());
    editor.document.resume(*level_);
    level_generation_ = editor.document.generation();
    editor.cameras = level_cameras_;
}

void AuditSession::back_to_level(Editor& editor) {
    editor.confirm_discard([this](Editor& now) { restore_level(now); });
}

void AuditSession::apply_to_level(Editor& editor) {
    Scene fixed = level_->scene();
    apply_fix(opened_, editor.scene(), fixed);
    if (fixed == level_->scene()) {
        editor.notify(tr("Nothing that the level has was changed. The bot's start and input stay here."));
        return;
    }
    restore_level(editor);
    if (editor.edit("Apply fix", [&](Scene& scene) { scene = std::move(fixed); }))
        editor.notify(tr("The fix is in the level. Run the audit again to check it."));
}

} // namespace pushback
