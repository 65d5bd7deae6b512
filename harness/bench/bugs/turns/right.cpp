#include <cstdio>

int main() {
    using Number = long long;
    long long ax = 0, ay = 0, bx = 0, by = 0, cx = 0, cy = 0;
    if (std::scanf("%lld %lld %lld %lld %lld %lld", &ax, &ay, &bx, &by, &cx, &cy) != 6) return 1;
    const Number left = static_cast<Number>(bx - ax) * static_cast<Number>(cy - ay);
    const Number right = static_cast<Number>(by - ay) * static_cast<Number>(cx - ax);
    std::puts(left > right ? "LEFT" : left < right ? "RIGHT" : "STRAIGHT");
}
