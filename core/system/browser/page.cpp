#include "core/system/browser/page.hpp"

#include "core/system/browser/imports.hpp"

namespace pushback {
namespace {

std::string page_answer(std::size_t size) {
    std::string answer(size, '\0');
    pushback_take_answer(answer.data());
    return answer;
}

} // namespace

std::string ask_page(const char* name, std::string_view argument) {
    return page_answer(pushback_ask(name, argument.data(), argument.size()));
}

void tell_page(const char* name, std::string_view argument) noexcept {
    pushback_ask(name, argument.data(), argument.size());
}

std::string await_page(const char* name, std::string_view argument) {
    return page_answer(pushback_await(name, argument.data(), argument.size()));
}

void give_page_turns(double (*work)()) {
    pushback_give_turns(work);
}

} // namespace pushback
