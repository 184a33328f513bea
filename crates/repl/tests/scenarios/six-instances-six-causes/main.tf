resource "terraform_data" "k0" {
  input = "k"
}

resource "terraform_data" "k1" {
  input = "k"
}

resource "terraform_data" "k2" {
  input = "k"
}

resource "terraform_data" "k3" {
  input = "k"
}

resource "terraform_data" "k4" {
  input = "k"
}

resource "terraform_data" "k5" {
  input = "k"
}

module "queue" {
  source   = "./queue"
  for_each = { a = terraform_data.k0.output, b = terraform_data.k1.output, c = terraform_data.k2.output, d = terraform_data.k3.output, e = terraform_data.k4.output, f = terraform_data.k5.output, g = null }
  key      = each.value
}
