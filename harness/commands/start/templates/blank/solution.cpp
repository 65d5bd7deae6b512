#include <bits/stdc++.h>

int main() {
    // Your solution goes here.
}
