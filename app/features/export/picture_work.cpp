#include "app/features/export/picture_work.hpp"

#include "app/text/language.hpp"
#include "core/text/files.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

struct PictureWorkCancelled : std::exception {};

} // namespace

void PictureWork::start(Editor& editor, Work work) {
    update(editor, true);
    job_.start(
        [this, task = std::move(work), spoken = language()](JobControl& job) {
            set_language(spoken);
            return task(renderer_, [&job](double share) {
                if (!job.report(share)) throw PictureWorkCancelled();
            });
        },
        editor.wake);
}

void PictureWork::export_file(Editor& editor, const std::filesystem::path& file,
                              std::function<std::string(OffscreenRenderer&, const Report&)> make) {
    start(editor, [file, bytes_of = std::move(make)](OffscreenRenderer& renderer, const Report& report) {
        const std::string bytes = bytes_of(renderer, report);
        report(1);
        write_file(file, bytes);
        return [file](Editor& now) { now.notify(tr(Phrase{"Exported {0}", {file.string()}})); };
    });
    editor.show_panel("export");
}

void PictureWork::update(Editor& editor, bool wait) {
    if (!busy()) return;
    editor.attempt([&] {
        try {
            if (const std::optional<Outcome> outcome = job_.take(wait)) (*outcome)(editor);
        } catch (const PictureWorkCancelled&) {
            editor.notify(tr("Cancelled"));
        }
    });
    if (busy()) return;
    editor.hide_panel("export");
    editor.redraw();
}

} // namespace pushback
