/* Medians, and Student-t intervals and tests for figures that were measured once a seed. */
#ifndef THRONG_BENCH_STATISTICS_STATISTICS_H
#define THRONG_BENCH_STATISTICS_STATISTICS_H

#include <math.h>

#define CONFIDENCE 0.95

typedef struct {
    int count;
    double mean;    /* NaN for no values */
    double squares; /* summed, about the mean; exactly 0 while all values are equal */
} sample;

#define EMPTY_SAMPLE ((sample){0, NAN, 0})

/* A NaN is a value that does not exist, and is left out. */
void add_to_sample(sample *values, double value);

/* The sample standard deviation; NaN for fewer than two values. */
double deviation_of(sample values);

/* Half the width of the mean's interval. It is NaN unless two values differ: a width of 0 would
 * claim a certainty that no sample can give. */
double margin_of(sample values);

typedef struct {
    double low, high;
} number_range;

/* The mean and the margin either side of it, cut where the values cannot lie. NaN with the margin.
 */
number_range interval_of(double mean, double margin, number_range bounds);

/* The two-sided p-value of a true mean of 0, for two or more paired differences. Where counts or
 * other multiples of a `grain` all differ by the same amount, half a grain stands in for their
 * deviation. */
double p_value_of(sample differences, double grain);

/* Of one or more values, which it sorts. */
double median_of(double *values, int count);

/* Holm (1979): the p-value at `index`, adjusted for all `count` tests. NaNs are not tests. */
double holm_adjusted(const double *p_values, int count, int index);

#endif
