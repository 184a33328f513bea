variable "s" { type = string }
variable "t" { type = string }
variable "n" { type = number }
variable "b" { type = bool }
variable "l" { type = list(string) }
variable "k" { type = list(string) }
variable "m" { type = map(string) }
variable "set" { type = set(string) }
variable "ll" { type = list(list(string)) }
variable "o" { type = object({ id = string, on = optional(bool, true), ids = list(string) }) }
variable "mo" { type = map(object({ id = string, on = bool, ids = list(string) })) }
variable "any" {}

variable "strict" {
  type     = string
  default  = "a"
  nullable = false
}
