#error "glXCreateContext and the rest of GLX need an X server. In a page, a program must open its windows with GLUT"
