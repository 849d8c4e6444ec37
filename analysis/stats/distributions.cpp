#include "analysis/stats/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace benchline::stats {
namespace {

namespace math = boost::math;
using PlainDouble = math::policies::policy<math::policies::promote_double<false>>;

}  // namespace

double t_critical(double degrees_of_freedom, double tail) {
  return quantile(complement(math::students_t_distribution<double, PlainDouble>(degrees_of_freedom), tail));
}

double log_beta(double a, double b) {
  return math::lgamma(a, PlainDouble()) + math::lgamma(b, PlainDouble()) - math::lgamma(a + b, PlainDouble());
}

double beta_upper_tail(double a, double b, double x) { return math::ibetac(a, b, x, PlainDouble()); }

}  // namespace benchline::stats
