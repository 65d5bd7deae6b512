#include <cstdio>
#include <cstring>
#include <vector>

char s[600100];

int main() {
    if (std::scanf("%s", s) != 1) return 1;
    const int m = static_cast<int>(std::strlen(s));
    s[m] = '#';
    if (std::scanf("%s", s + m + 1) != 1) return 1;
    std::vector<int> border(std::strlen(s));
    int count = 0;
    for (int i = 1, k = 0; s[i] != '\0'; ++i) {
        while (k > 0 && s[i] != s[k]) k = border[k - 1];
        border[i] = k += s[i] == s[k];
        count += k == m;
    }
    std::printf("%d\n", count);
}
