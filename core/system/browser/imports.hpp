// Defined by app/package/browser/imports.js.
#pragma once

#include <cstddef>

extern "C" {

/// Both return the size of the answer, which pushback_take_answer() then copies.
std::size_t pushback_ask(const char* name, const char* bytes, std::size_t size);
std::size_t pushback_await(const char* name, const char* bytes, std::size_t size);
void pushback_take_answer(char* bytes);

void pushback_give_turns(double (*work)());

/// The first time, it calls start(fiber) on the stack that ends at `stack_end`.
void pushback_resume(void* fiber, void (*start)(void*), void* stack_end);
void pushback_yield(void* fiber);
}
