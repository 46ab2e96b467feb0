disable: [all]
enable: [R-RES-RE-X1, R-RES-TO-X1, R-RES-WHERE-1]
