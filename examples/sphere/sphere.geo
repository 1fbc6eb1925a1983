// A ball of oil in a tank of water, in metres, with x north, y east and z down.
SetFactory("OpenCASCADE");
Box(1) = {0, 0, 0, 1.2, 0.8, 0.8};
Sphere(2) = {0.6, 0.4, 0.4, 0.2};
// This makes the two volumes share the nodes of the surface between them.
BooleanFragments{ Volume{1}; Delete; }{ Volume{2}; Delete; }

Physical Volume("oil") = {2};
Physical Volume("water") = {3};
Physical Surface("surface") = Surface In BoundingBox{-0.01, -0.01, -0.01, 1.21, 0.81, 0.01};

// Faces are flat, so the ball needs smaller cells than the waves do.
Mesh.MeshSizeMax = 0.13;
Mesh.MeshSizeFromCurvature = 28;
Mesh.MeshSizeExtendFromBoundary = 0;
