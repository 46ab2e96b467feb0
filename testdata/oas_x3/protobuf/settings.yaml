dto: {protobuf: true}
