#ifndef GASKIT_GRAPHS_H
#define GASKIT_GRAPHS_H
#endif
