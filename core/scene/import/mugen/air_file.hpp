// MUGEN's .air files: actions, their frames and their boxes.
#pragma once

#include "pushback/2d.hpp"

#include <array>
#include <filesystem>

namespace pushback {

/// Offsets in AirFile::text.
struct AirSpan {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct AirRow {
    AirSpan line;
    std::array<AirSpan, 4> spans;
    std::array<double, 4> corners{}; ///< as written: x1, y1, x2, y2
};

/// A `Clsn` header and its rows.
struct AirBlock {
    AirSpan header; ///< the line
    AirSpan count;
    std::vector<AirRow> rows;

    std::vector<Rect2d> boxes() const;
};

struct AirFramePlace {
    std::size_t line_begin = 0;
    std::array<std::optional<std::size_t>, 2> blocks; ///< by BoxKind: where its boxes come from
};

/// The actions, and where each of their boxes is written.
struct AirFile {
    /// One character for each code unit after the byte-order mark, so that an offset leads back to the bytes.
    std::string text;
    std::size_t mark = 0; ///< bytes of byte-order mark
    std::size_t unit = 1; ///< bytes in a code unit
    bool big_endian = false;

    std::vector<FighterAction> actions;
    std::vector<std::vector<AirFramePlace>>
        places; ///< for each frame of each action; none if they are borrowed
    std::vector<AirBlock> blocks;
};

/// `file` is named in messages. Throws InputError.
AirFile parse_air(std::string_view bytes, const std::filesystem::path& file,
                  std::vector<std::string>* warnings = nullptr);

struct AirExport {
    std::string bytes;
    int changed_frames = 0;
};

/// The file with the boxes of `actions` in place of its own, and every other byte as it was. Throws
/// InputError if the actions' frames are no longer the file's.
AirExport air_with_boxes(std::string_view bytes, const std::filesystem::path& file,
                         const std::vector<FighterAction>& actions);

/// Writes a fighter's boxes into a copy of its .air file, which is found from `folder`. Returns how many
/// frames differ. Throws InputError, also if `copy` is the original.
int export_air(const Fighter& fighter, const std::filesystem::path& folder,
               const std::filesystem::path& copy);

} // namespace pushback
