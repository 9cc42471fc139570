// Sines, powers and the like that give the same bits everywhere. Each system's own differ in the last place,
// and a run would make that grow. These use only what IEEE 754 defines exactly: + - * / and the square root.
// They work in about 68 bits and round once, so nearly every result is the nearest double. Zeros, infinities
// and NaN are treated as in C.
#pragma once

namespace pushback::maths {

/// In radians. Above 2^45, where doubles are half a degree apart, the three repeat but are not accurate.
double sin(double angle);
double cos(double angle);
double tan(double angle);

double asin(double sine);
double acos(double cosine);
double atan2(double y, double x);

double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double base, double exponent);
double hypot(double x, double y);

double sinh(double x);
double cosh(double x);
double tanh(double x);

} // namespace pushback::maths
