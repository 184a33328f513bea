locals {
  ids = { x = "1", y = "2" }
}
resource "terraform_data" "a" {
  for_each = local.ids
}
resource "terraform_data" "b" {
  count = 2
}
import {
  for_each = local.ids
  to       = terraform_data.a[each.key]
  id       = each.value
}
import {
  for_each = ["p", "q"]
  to       = terraform_data.b[each.key]
  id       = each.value
}
output "o" {
  value = [terraform_data.a, terraform_data.b]
}
