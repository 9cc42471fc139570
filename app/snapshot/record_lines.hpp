// The lines of a record, and how the lines of many frames are written as one.
//
//     hero, frames 1-30
//       at (0.05 .. 1.5, 0.91 .. 2.1 .. 0.91, 0) air
//
// Two values are those of the first and last frame, with a straight line between. Three have the middle
// frame's too, and lie on a parabola.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

/// To five decimals.
std::string record_number(double number);
/// Quoted unless it is one plain word, so that no name can pass for a number or for another line.
std::string record_name(const std::string& name);
/// Takes a name, a number or another word off the front of a line.
std::string_view take_record_word(std::string_view& line);

/// Lines that end in \n, for each subject: a mover's name, "2d" for the 2D steps, "event", "probes ray"...
using SubjectLines = std::vector<std::pair<std::string, std::string>>;

/// From lines that each start with their subject, such as "hero step 1: ..." and "probes: (id ray, ...)".
SubjectLines lines_by_subject(std::string_view frame_lines);

/// Frames in which a subject's lines keep their words, while their numbers change smoothly.
struct RecordStretch {
    int first = 0;
    int last = 0;
    std::string lines;

    bool steady() const;
    std::string lines_at(int frame) const;
    bool operator==(const RecordStretch&) const = default;
};

/// Joins frames into stretches.
class StretchWriter {
public:
    /// Frames come in order.
    void add(int frame, const SubjectLines& subjects);
    /// Of the stretches that are complete.
    std::size_t size() const { return size_; }
    /// Each subject's stretches, in the order in which the subjects first came.
    std::string finish();

private:
    struct Track {
        std::string subject;
        std::string text;
        // The frames that wait to be written:
        int first = 0;
        std::string words;
        std::vector<std::vector<double>> numbers;
    };

    void flush(Track& track);

    std::vector<Track> tracks_;
    std::map<std::string, std::size_t> places_;
    std::size_t waiting_ = 0; ///< numbers
    std::size_t size_ = 0;
};

} // namespace pushback
