// Text and numbers, the same in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pushback {

/// Drops a byte-order mark, turns UTF-16 and UTF-32 into UTF-8, and ends lines with \n alone.
/// Other bytes are kept as they are.
std::string decode_text(std::string_view bytes);
/// The offset of the first byte that is not UTF-8, or npos.
std::size_t first_invalid_utf8(std::string_view text);
/// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

std::string_view trimmed(std::string_view text);
/// ASCII letters only.
std::string lower_case(std::string_view text);
std::vector<std::string_view> split_text(std::string_view text, char separator);
/// Safe to print on one line of a terminal.
std::string printable(std::string_view text);
/// Text in double quotes for a message: cut short if long, with control characters escaped.
std::string in_quotes(std::string_view text);
/// "a, b or c".
std::string either_of(const std::vector<std::string>& names);
/// Safe in XML and HTML, both as text and in an attribute.
std::string xml_escaped(std::string_view text);
/// A cell of words. A spreadsheet takes one that starts with a sign for a formula, unless ' comes first.
std::string csv_quoted(std::string text);

/// The name that `wrong` is most likely a slip for. Empty if none is near.
std::string nearest_name(std::string_view wrong, const std::vector<std::string>& names);
/// ` Did you mean "x"?`, or nothing.
std::string did_you_mean(std::string_view wrong, const std::vector<std::string>& names);

/// The whole text, as std::from_chars reads it.
std::optional<double> read_double(std::string_view text);
/// The whole text as a finite number. Spaces around it and a leading + are allowed.
std::optional<double> parse_number(std::string_view text, bool decimal_comma = false);
/// The shortest text that reads back to the same bits.
std::string number_text(double number);
/// To at most this many decimals, with no zeros at the end and no minus zero.
std::string rounded_text(double number, int decimals);
void append_number(std::string& text, double number);

} // namespace pushback
