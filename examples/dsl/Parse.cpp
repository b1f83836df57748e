//===- Parse.cpp - From text to a formula ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formula.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <cstdlib>

using namespace llvm;
using namespace dsl;

static constexpr MathFunction Functions[] = {
    {"cos", cosf}, {"exp", expf},   {"fabs", fabsf}, {"log", logf},
    {"sin", sinf}, {"sqrt", sqrtf}, {"tanh", tanhf}};

static constexpr unsigned MaxDepth = 200;

namespace {

/// Each rule returns false after the first error.
class Parser {
public:
  explicit Parser(StringRef Text) : Text(Text), Rest(Text.ltrim()) {}

  Expected<Formula> run() {
    if (formula() && (Rest.empty() || fail("expected the end")))
      return Result;
    return createStringError("column " + Twine(column()) + ": " + Complaint);
  }

private:
  unsigned column() const { return Text.size() - Rest.size() + 1; }

  StringRef nextName() const {
    return Rest.take_while([](char C) { return isAlnum(C) || C == '_'; });
  }

  bool accept(StringRef Token) {
    if (!Rest.consume_front(Token))
      return false;
    Rest = Rest.ltrim();
    return true;
  }

  bool fail(const Twine &Message) {
    Complaint = Message.str();
    return false;
  }

  bool emit(Step S) {
    Result.Steps.push_back(S);
    return true;
  }

  bool formula() {
    StringRef Name = nextName();
    if (Name == "min")
      Result.Reduce = Reduction::Min;
    else if (Name == "max")
      Result.Reduce = Reduction::Max;
    else if (Name != "sum")
      return fail("expected sum, min or max");
    return accept(Name) && parenthesized(0);
  }

  bool parenthesized(unsigned Depth) {
    return (accept("(") || fail("expected '('")) && sum(Depth) &&
           (accept(")") || fail("expected ')'"));
  }

  bool sum(unsigned Depth) {
    bool Good = product(Depth);
    for (unsigned At = column(); Good; At = column()) {
      if (accept("+"))
        Good = product(Depth) && emit({Operation::Add, At});
      else if (accept("-"))
        Good = product(Depth) && emit({Operation::Subtract, At});
      else
        break;
    }
    return Good;
  }

  bool product(unsigned Depth) {
    bool Good = factor(Depth);
    for (unsigned At = column(); Good; At = column()) {
      if (accept("*"))
        Good = factor(Depth) && emit({Operation::Multiply, At});
      else if (accept("/"))
        Good = factor(Depth) && emit({Operation::Divide, At});
      else
        break;
    }
    return Good;
  }

  bool factor(unsigned Depth) {
    unsigned At = column();
    if (Depth > MaxDepth)
      return fail("the formula is nested too deeply");
    if (accept("-"))
      return factor(Depth + 1) && emit({Operation::Negate, At});
    if (Rest.starts_with("("))
      return parenthesized(Depth + 1);
    if (!Rest.empty() && (isDigit(Rest[0]) || Rest[0] == '.'))
      return number();

    StringRef Name = nextName();
    if (Name.empty())
      return fail("expected a number, an array or a function");
    for (const MathFunction &Callee : Functions)
      if (Callee.Name == Name)
        return accept(Name) && parenthesized(Depth + 1) &&
               emit({Operation::Call, At, 0, 0, &Callee});
    if (Rest.drop_front(Name.size()).ltrim().starts_with("("))
      return fail("there is no function '" + Name + "'");

    size_t Array = find(Result.Arrays, Name) - Result.Arrays.begin();
    if (Array == Result.Arrays.size())
      Result.Arrays.push_back(Name.str());
    return accept(Name) && emit({Operation::Array, At, 0, Array});
  }

  bool number() {
    std::string Digits = Rest.str();
    char *End = nullptr;
    float Number = std::strtof(Digits.c_str(), &End);
    if (End == Digits.c_str())
      return fail("expected a number");
    return emit({Operation::Number, column(), Number}) &&
           accept(Rest.take_front(End - Digits.c_str()));
  }

  StringRef Text, Rest;
  Formula Result;
  std::string Complaint;
};

} // namespace

Expected<Formula> dsl::parse(StringRef Text) { return Parser(Text).run(); }
