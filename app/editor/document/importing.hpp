// Imports, which a job reads while the editor goes on.
#pragma once

#include "core/scene/import/import.hpp"
#include "core/system/jobs.hpp"

#include <list>

namespace pushback {

class Editor;

/// What the import dialog edits.
struct ImportDraft {
    enum class Into : std::uint8_t { new_scene, open_scene, earlier_import };
    std::filesystem::path file;
    ImportOptions options;
    Into into = Into::new_scene;
    std::string earlier; ///< the name of the open scene's import of this file, if it has one
};

/// What the last import had to say. Notes are translated.
struct ImportReport {
    std::string summary;
    std::vector<std::string> notes;
    std::vector<OmittedKind> left_out;
};

class Importer {
public:
    ImportDraft draft;
    ImportReport report;

    /// Reads the files in turn, and then changes the scene in one step. All go into the same kind of place.
    void start(Editor& editor, std::vector<ImportDraft> drafts);
    bool busy() const { return !runs_.empty() && !runs_.back().job.cancelled(); }
    double progress() const { return busy() ? runs_.back().job.progress() : 0; }
    /// The name of the file that is being read.
    std::string subject() const { return busy() ? runs_.back().drafts[0].file.filename().string() : ""; }
    /// Returns at once. A reader that cannot stop runs on unheeded.
    void cancel();
    /// Takes in what has been read, or gives its error as a notice.
    void update(Editor& editor, bool wait = false);

private:
    struct Run {
        std::vector<ImportDraft> drafts;
        std::filesystem::path folder; ///< the document's, as are these two, when it began
        std::uint64_t generation = 0;
        std::uint64_t revision = 0;
        JobFor<std::vector<Imported>> job;
    };
    std::list<Run> runs_; ///< all but the last are cancelled
};

/// Opens the import dialog for a file.
void begin_import(Editor& editor, const std::filesystem::path& file);
/// Starts what the dialog asks for, after a question if that would drop unsaved edits.
void confirm_import(Editor& editor, const ImportDraft& draft);
/// Reads every source of the open scene again, after a question if that runs a program.
void import_again(Editor& editor);

} // namespace pushback
