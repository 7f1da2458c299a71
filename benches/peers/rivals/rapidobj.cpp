// Loads a file with rapidobj, and prints its counts of vertices and faces.
#include <cstdio>
#include <rapidobj.hpp>

int main(int argc, char **argv) {
    if (argc != 2) return 1;
    auto result = rapidobj::ParseFile(argv[1], rapidobj::MaterialLibrary::Default(rapidobj::Load::Optional));
    if (result.error) return 1;
    size_t faces = 0;
    for (const auto &shape : result.shapes) faces += shape.mesh.num_face_vertices.size();
    std::printf("%zu %zu\n", result.attributes.positions.size() / 3, faces);
}
