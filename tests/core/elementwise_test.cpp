#include <cmath>

#include "instruction_sets.hpp"
#include "reference.hpp"

namespace tdict::test {
namespace {

struct BinaryCase {
  Tensor (*actual)(const Operand&, const Operand&);
  double (*expected)(double, double);
};

TEST(Elementwise, BinaryOperationsMatchTheReference) {
  const std::vector<BinaryCase> cases{
      {operator+, [](double a, double b) { return a + b; }},
      {operator-, [](double a, double b) { return a - b; }},
      {operator*, [](double a, double b) { return a * b; }},
      {operator/, [](double a, double b) { return a / b; }},
      {operator%, [](double a, double b) { return a - b * std::floor(a / b); }},
      {pow, [](double a, double b) { return std::pow(a, b); }},
      {minimum, [](double a, double b) { return std::min(a, b); }},
      {maximum, [](double a, double b) { return std::max(a, b); }},
      {operator==, [](double a, double b) -> double { return a == b; }},
      {operator!=, [](double a, double b) -> double { return a != b; }},
      {operator>, [](double a, double b) -> double { return a > b; }},
      {operator>=, [](double a, double b) -> double { return a >= b; }},
  };
  for_each_instruction_set([&] {
    for_all(300, [&](Chance& chance) {
      const Sizes shape = chance.shape(0, 4);
      const auto type = [&] {
        return chance.one_of({DType::Int32, DType::Int64, DType::Float32, DType::Float64});
      };
      const bool left_is_full = chance.one_in(2);
      const Tensor a = chance.tensor(left_is_full ? shape : chance.narrower(shape), type());
      const Tensor b = chance.tensor(left_is_full ? chance.narrower(shape) : shape, type(), 1, 5);
      const BinaryCase& operation = cases[chance.between(0, std::ssize(cases) - 1)];
      const Naive x(a);
      const Naive y(b);
      EXPECT_TRUE(matches(operation.actual(a, b),
                          {shape, [&](const Sizes& at) { return operation.expected(x(at), y(at)); }}, 1e-6));
    });
  });
}

TEST(Elementwise, WhereMatchesTheReference) {
  for_all(100, [](Chance& chance) {
    const Sizes shape = chance.shape(0, 3);
    const Tensor condition = chance.tensor(shape, DType::Bool);
    const Tensor a = chance.tensor(chance.narrower(shape));
    const Tensor b = chance.tensor(chance.narrower(shape), DType::Int64);
    const Naive flags(condition);
    const Naive x(a);
    const Naive y(b);
    EXPECT_TRUE(matches(where(condition, a, b),
                        {shape, [&](const Sizes& at) { return flags(at) != 0 ? x(at) : y(at); }}));
  });
}

TEST(Elementwise, UnaryOperationsMatchTheCLibraryOnEveryKindOfValue) {
  const std::vector<std::pair<Tensor (*)(const Tensor&), double (*)(double)>> cases{
      {operator-, [](double x) { return -x; }},
      {abs, [](double x) { return std::abs(x); }},
      {relu, [](double x) { return x < 0 ? 0 : x; }},
      {floor, [](double x) { return std::floor(x); }},
      {ceil, [](double x) { return std::ceil(x); }},
      {round, [](double x) { return std::nearbyint(x); }},
      {sqrt, [](double x) { return std::sqrt(x); }},
      {exp, [](double x) { return x > 709 ? HUGE_VAL : std::exp(x); }},
      {log, [](double x) { return std::log(x); }},
      {sin, [](double x) { return std::sin(x); }},
      {cos, [](double x) { return std::cos(x); }},
      {tanh, [](double x) { return std::tanh(x); }},
      {sigmoid, [](double x) { return 1 / (1 + std::exp(-x)); }},
  };
  // Each odd value sits among ordinary ones, where a vector would take it along.
  std::vector<Tensor> parts{counting({701}, -350) / 4};
  for (const double odd :
       {1e-42, 1e-20, -1e-20, 88.5, -95., -200., 3e4, -1e9, 1e30, HUGE_VAL, -HUGE_VAL, std::nan("")}) {
    parts.insert(parts.end(), {full({1}, odd), ones({32})});
  }
  for_each_instruction_set([&] {
    for (const Tensor& x : {cat(parts), cat(parts).to(DType::Float64)(Slice{.step = 3})}) {
      const Naive model(x);
      for (const auto& test : cases) {
        EXPECT_TRUE(matches(test.first(x),
                            {model.shape, [&](const Sizes& at) { return test.second(model(at)); }}, 1e-6));
      }
    }
  });
}

TEST(Elementwise, ExpIsAccurateRelativeToItsResult) {
  const Tensor x = counting({3800}, -2060) / 20;
  EXPECT_TRUE(allclose(exp(x), exp(x.to(DType::Float64)), 2e-7, 2e-45));
}

TEST(Elementwise, TypesArePromotedAsInPyTorch) {
  const auto of = [](DType dtype) { return ones({2}, dtype); };
  EXPECT_EQ((of(DType::UInt8) + of(DType::Int8)).dtype(), DType::Int16);
  EXPECT_EQ((of(DType::Int64) + of(DType::Float16)).dtype(), DType::Float16);
  EXPECT_EQ((of(DType::BFloat16) + of(DType::Float16)).dtype(), DType::Float32);
  EXPECT_EQ((of(DType::UInt8) * 2).dtype(), DType::UInt8);
  EXPECT_EQ((of(DType::Int32) * 2.0).dtype(), DType::Float32);
  EXPECT_EQ((of(DType::Bool) + 1).dtype(), DType::Int64);
  EXPECT_EQ((of(DType::Float32) + scalar(1, DType::Float64)).dtype(), DType::Float32);
  EXPECT_EQ((of(DType::Int64) / of(DType::Int64)).dtype(), DType::Float32);
  EXPECT_EQ(exp(of(DType::Int32)).dtype(), DType::Float32);
  EXPECT_TRUE(same(of(DType::Bool) + of(DType::Bool), of(DType::Bool)));
  EXPECT_EQ((of(DType::Float64) * 0.1)(0).item<double>(), 0.1);
}

TEST(Elementwise, IntegerEdgeCasesAreDefined) {
  EXPECT_EQ((scalar(INT64_MAX) + 1).item<std::int64_t>(), INT64_MIN);
  EXPECT_EQ(abs(scalar(INT64_MIN)).item<std::int64_t>(), INT64_MIN);
  EXPECT_EQ(numbers(scalar(INT64_MIN) % tensor({-1, 0})), (Numbers{0, 0}));
  EXPECT_EQ(numbers(tensor({7, -7}) % -3), (Numbers{-2, -1}));
  EXPECT_EQ(numbers(pow(tensor({2, 1, -1}), -3)), (Numbers{0, 1, -1}));
  EXPECT_TRUE((full({1}, 200, DType::UInt8) < 300).item<bool>());
  EXPECT_EQ(numbers(~tensor({5}) & (tensor({12}) | 3)), (Numbers{10}));
  EXPECT_EQ(numbers(~tensor({true, false}) ^ tensor({true, true})), (Numbers{1, 0}));
}

TEST(Elementwise, MinimumAndMaximumPassNaNOn) {
  const Tensor x = tensor({NAN, 1.F});
  EXPECT_EQ(numbers(minimum(x, x(pick({1, 0}))) == 1), (Numbers{0, 0}));
  EXPECT_TRUE(std::isnan(clamp(x, 2, 3)(0).item<float>()));
  EXPECT_EQ(clamp(x, 2, 3)(1).item<float>(), 2);
}

TEST(Elementwise, InPlaceFormsWriteThroughViews) {
  const Tensor x = counting({2, 2});
  x(all, 0) += 10;
  x(1) *= tensor({2., 3.});
  (x -= 1) /= 2;
  EXPECT_EQ(numbers(x), (Numbers{4.5, 0, 11.5, 4}));
}

TEST(Elementwise, RefusesOperandsThatDoNotFit) {
  EXPECT_REFUSED("add: shapes [2, 3] and [2] do not broadcast", zeros({2, 3}) + zeros({2}));
  EXPECT_REFUSED("a result of type float32 cannot be written into int64", arange(2) /= 2);
  EXPECT_REFUSED("does not broadcast to the target's [3]", zeros({3}) += zeros({2, 3}));
  EXPECT_REFUSED("and: needs bools or integers", zeros({1}) & 1);
  EXPECT_REFUSED("uint64 is only stored and copied", zeros({1}, DType::UInt64) + 1);
  EXPECT_REFUSED("minimum: 256 is out of range for uint8", clamp(zeros({1}, DType::UInt8), 0, 256));
  EXPECT_REFUSED("the condition must be bool", where(zeros({1}), 1, 2));
}

}  // namespace
}  // namespace tdict::test
