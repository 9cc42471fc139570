// The editor's marking: which scenes, whose answers, the work under way and the last marks.
#pragma once

#include "core/analysis/grade/marking.hpp"
#include "core/system/jobs.hpp"

namespace pushback {

class Comparison;
class Editor;

class MarkingSession {
public:
    /// A folder of the teacher's, or with `built_in` one such as "scenes/faults".
    struct Source {
        std::string folder = "scenes/homework";
        bool built_in = true;

        bool operator==(const Source&) const = default;
    };

    const Source& source() const { return source_; }
    const std::vector<std::string>& answers() const { return answers_; }
    /// Null until something has been marked.
    const std::shared_ptr<const Gradebook>& book() const { return book_; }

    /// These read the files again and mark them. They throw InputError, and then change nothing.
    void choose_scenes(Editor& editor, Source source);
    /// As `grade --with` takes them.
    void choose_answers(Editor& editor, std::vector<std::string> answers);
    /// Writes the starter script, and opens the first task with it.
    void begin_series(Editor& editor, const std::filesystem::path& script);

    bool busy() const { return marking_.busy() || writing_.busy(); }
    double progress() const { return marking_.busy() ? marking_.progress() : writing_.progress(); }
    void cancel();
    /// Marks a script again whenever the open scene has a new text of it.
    void update(Editor& editor);

    /// An untitled copy of the teacher's scene with that answer in it, at the frame of its fault.
    void open(Editor& editor, Comparison& comparison, std::size_t submission, std::size_t scene) const;
    void export_marks(const std::filesystem::path& file) const;
    void export_feedback(const Editor& editor, const std::filesystem::path& folder);

private:
    void start(Editor& editor, const Source& source, const std::vector<std::string>& answers);
    void follow_script(Editor& editor);

    Source source_;
    std::vector<std::string> answers_;
    std::shared_ptr<const Gradebook> book_;
    std::optional<LastingText> marked_script_; ///< if the one answer is a script
    std::uint64_t seen_revision_ = 0;
    JobFor<std::optional<Gradebook>> marking_;
    JobFor<std::filesystem::path> writing_;
};

} // namespace pushback
