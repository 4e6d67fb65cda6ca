#include "bench/statistics/statistics.h"

#include <stdlib.h>

/* Welford's update, which does not cancel. */
void add_to_sample(sample *values, double value) {
    if (isnan(value)) return;
    if (!values->count++) values->mean = value;
    const double before = value - values->mean;
    values->mean += before / values->count;
    values->squares += before * (value - values->mean);
}

double deviation_of(sample values) {
    return values.count < 2 ? NAN : sqrt(values.squares / (values.count - 1));
}

/* The chance that |T| < sqrt(freedom) tan(angle). For whole degrees of freedom, integrating the
 * density by parts leaves a finite series in the angle's cosine. */
static double student_within(double angle, int freedom) {
    const int odd = freedom % 2;
    const double cosine = cos(angle);
    double sum = 0, term = odd ? cosine : 1;
    for (int power = odd; power <= freedom - 2; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double student_quantile(double within, int freedom) {
    double low = 0, high = M_PI_2;
    for (int halving = 0; halving < 60; ++halving) {
        const double middle = (low + high) / 2;
        *(student_within(middle, freedom) < within ? &low : &high) = middle;
    }
    return sqrt(freedom) * tan(low);
}

double margin_of(sample values) {
    /* The series is as long as the sample, and a table asks for one size many times. */
    static thread_local int count;
    static thread_local double quantile;
    if (values.squares == 0) return NAN;
    if (values.count != count) quantile = student_quantile(CONFIDENCE, (count = values.count) - 1);
    return quantile * deviation_of(values) / sqrt(count);
}

number_range interval_of(double mean, double margin, number_range bounds) {
    if (isnan(margin)) return (number_range){NAN, NAN};
    /* Rounding can leave the mean itself just outside the bounds. */
    return (number_range){fmax(mean - margin, fmin(bounds.low, mean)),
                          fmin(mean + margin, bounds.high)};
}

double p_value_of(sample differences, double grain) {
    double deviation = deviation_of(differences);
    /* Multiples of a grain such as 0.1 are equal only up to rounding. */
    if (deviation < grain * 1e-6) deviation = grain / 2;
    const int freedom = differences.count - 1;
    const double angle =
        atan2(fabs(differences.mean) * sqrt(differences.count), deviation * sqrt(freedom));
    return fmax(1 - student_within(angle, freedom), 0);
}

double holm_adjusted(const double *p_values, int count, int index) {
    if (isnan(p_values[index])) return NAN;
    double adjusted = 0;
    for (int i = 0; i < count; ++i) {
        if (!(p_values[i] <= p_values[index])) continue;
        int remaining = 0;
        for (int j = 0; j < count; ++j) remaining += p_values[j] >= p_values[i];
        adjusted = fmax(adjusted, remaining * p_values[i]);
    }
    return fmin(adjusted, 1);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
