// Digs at the centroid of what is left, which halves it.
#include <algorithm>
#include <iostream>
#include <vector>

std::vector<std::vector<int>> neighbours;
std::vector<bool> dug;

// Lists the vertices that can be reached without passing a hole.
void gather(int vertex, int from, std::vector<int>& part) {
    if (dug[vertex]) return;
    part.push_back(vertex);
    for (const int next : neighbours[vertex]) {
        if (next != from) gather(next, vertex, part);
    }
}

std::size_t largest_branch(int vertex) {
    std::size_t largest = 0;
    for (const int next : neighbours[vertex]) {
        std::vector<int> branch;
        gather(next, vertex, branch);
        largest = std::max(largest, branch.size());
    }
    return largest;
}

int main() {
    int rounds = 0;
    std::cin >> rounds;
    for (int n = 0; rounds > 0 && std::cin >> n; --rounds) {
        neighbours.assign(n + 1, {});
        dug.assign(n + 1, false);
        for (int i = 1, u = 0, v = 0; i < n && std::cin >> u >> v; ++i) {
            neighbours[u].push_back(v);
            neighbours[v].push_back(u);
        }
        for (int start = 1; start != 0 && std::cin; std::cin >> start) {
            std::vector<int> part;
            gather(start, 0, part);
            int centroid = start;
            for (const int vertex : part) {
                if (largest_branch(vertex) <= part.size() / 2) centroid = vertex;
            }
            dug[centroid] = true;
            std::cout << centroid << std::endl;
        }
    }
}
