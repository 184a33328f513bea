resource "terraform_data" "key" {
  input = "key-1"
}

resource "terraform_data" "vpc" {}

resource "terraform_data" "grant" {
  count = terraform_data.key.output != null ? 1 : 0
}

resource "terraform_data" "peer" {
  for_each = toset([terraform_data.vpc.id])
}
