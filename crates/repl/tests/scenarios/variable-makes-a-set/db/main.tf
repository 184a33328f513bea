variable "groups" {
  type = set(string)
}

resource "terraform_data" "ingress" {
  for_each = var.groups
}
