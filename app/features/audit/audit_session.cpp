#include "app/features/audit/audit_session.hpp"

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
            editor.redraw();
        }
    });
    if (on_level(editor) || on_finding(editor)) return;
    job.cancel();
    report.reset();
    audited_ = level_ = nullptr;
}

void AuditSession::look_at(Editor& editor, std::size_t finding) {
    chosen = finding;
    const Vec3& position = report->findings[finding].position;
    editor.frame({position - 2.5, position + 2.5});
    editor.redraw();
}

void AuditSession::open(Editor& editor, std::size_t finding) {
    editor.confirm_discard([this, finding](Editor& now) {
        if (!report || finding >= report->findings.size()) return;
        if (on_level(now)) {
            level_ = now.document.shared();
            level_file_ = now.document.file();
            level_unsaved_ = now.document.dirty();
            level_cameras_ = now.cameras;
        }
        const Finding& found = report->findings[finding];
        Scene scene = found.scene;
        if (!level_file_.path.empty())
            rebase_files(scene, level_file_.path.parent_path(), Document().folder());
        now.set_scene(std::move(scene));
        finding_generation_ = now.document.generation();
        now.playback.seek(found.frame, found.step);
        look_at(now, finding);
    });
}

void AuditSession::back_to_level(Editor& editor) {
    editor.confirm_discard([this](Editor& now) {
        if (!level_) return;
        now.set_scene(*level_, level_file_, level_unsaved_);
        level_generation_ = now.document.generation();
        if (audited_ == level_) audited_ = now.document.shared();
        now.cameras = level_cameras_;
    });
}

} // namespace pushback
